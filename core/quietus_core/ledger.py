"""The ledger: a running hash of a table's draws, and the proof that ties it to the commitment.

Once a seed is revealed, anyone can work out its draws, and so invent a game that fits them. The
seed that a server picks is therefore the public half of a signing key. The commitment vouches for
that key, and the key, whose private half is never revealed, vouches for the ledger.
"""

import hashlib
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from quietus_core.dice import commitment

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_KEY_LETTERS = 43
_JSON = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def seed_for(table: str, signer: str) -> str:
    """The seed of a table whose host chose none. `signer` is a secret that is never revealed."""
    key = _private_key(signer).public_key().public_bytes_raw()
    return f"{table}-{urlsafe_b64encode(key).decode()[:_KEY_LETTERS]}"


def is_seed_of(table: str, seed: str) -> bool:
    """Whether the seed has the form that `seed_for` gives. No host may choose such a one."""
    return seed.startswith(f"{table}-") and len(seed) == len(table) + 1 + _KEY_LETTERS


def entered(
    ledger: bytes, seq: int, draws: Sequence[tuple[int, int]], events: Iterable[Mapping[str, Any]]
) -> bytes:
    """The ledger after an update with these public events. It starts empty.

    The table's own announcements are left out, since erasing a person's name rewrites them.
    """
    if not draws:
        return ledger
    return _hash(ledger.hex(), seq, draws, [event for event in events if event["type"] != "table"])


def total(ledger: bytes, table: str, seed: str, chosen_seed: bool) -> str:
    """The ledger of a finished game, in hexadecimal."""
    return _hash(ledger.hex(), table, commitment(seed), chosen_seed).hex()


def proof(ledger: bytes, table: str, seed: str, chosen_seed: bool, signer: str) -> dict[str, str]:
    """What a finished game's view holds as `proof`. A chosen seed has no key to sign with."""
    summed = total(ledger, table, seed, chosen_seed)
    if chosen_seed:
        return {"ledger": summed}
    return {"ledger": summed, "signature": _private_key(signer).sign(summed.encode()).hex()}


def is_signed(seed: str, summed: str, signature: str) -> bool:
    """Whether the server that picked this seed signed this total."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(f"{seed[-_KEY_LETTERS:]}="))
        key.verify(bytes.fromhex(signature), summed.encode())
    except (InvalidSignature, ValueError):
        return False
    return True


def _private_key(signer: str) -> "Ed25519PrivateKey":
    # Imported here, so that commands which never sign do not wait for it.
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(signer.encode()).digest())


def _hash(*parts: object) -> bytes:
    return hashlib.sha256(_JSON.encode(parts).encode()).digest()
