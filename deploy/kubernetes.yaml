# Three nodes on a PostgreSQL that you provide. See docs/cluster.md.
# Change the image, the host name and the trusted network.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: quietus
spec:
  replicas: 3
  minReadySeconds: 5
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: quietus}
  template:
    metadata:
      labels: {app.kubernetes.io/name: quietus}
    spec:
      # Otherwise the Service below would set QUIETUS_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: quietus}
      containers:
        - name: quietus
          image: registry.example.org/quietus:0.2.0
          ports:
            - {name: http, containerPort: 8470}
          env:
            - name: QUIETUS_DB
              valueFrom:
                secretKeyRef: {name: quietus, key: db}
            # The network of the ingress controller's pods.
            - {name: QUIETUS_TRUSTED_PROXY, value: 10.0.0.0/8}
            # The default goes by the machine's cores, not by the pod's share of them.
            - {name: QUIETUS_BOT_WORKERS, value: "1"}
          startupProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
            # A node migrates the store before it listens, for ten minutes at most.
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 4
          # Not /healthz: restarting a node does not bring a database back.
          livenessProbe:
            httpGet: {path: /metrics, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # The ingress must forget the pod before its clients look for another.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: quietus
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: quietus}
---
apiVersion: v1
kind: Service
metadata:
  name: quietus
spec:
  selector: {app.kubernetes.io/name: quietus}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# An Ingress cannot refuse a path, so /metrics goes to a Service with no pods.
apiVersion: v1
kind: Service
metadata:
  name: quietus-nowhere
spec:
  ports:
    - {name: http, port: 80}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: quietus
spec:
  tls:
    - {hosts: [games.example.org], secretName: quietus-tls}
  rules:
    - host: games.example.org
      http:
        paths:
          - path: /metrics
            pathType: Exact
            backend:
              service: {name: quietus-nowhere, port: {name: http}}
          - path: /
            pathType: Prefix
            backend:
              service: {name: quietus, port: {name: http}}
