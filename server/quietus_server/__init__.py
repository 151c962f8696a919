"""The Quietus server. Its interface is the wire protocol; every module here is private."""
