"""Random ids, and digests.

Importing `secrets` or `hashlib` loads OpenSSL, which takes 4 MB in each process. The workers only
read a campaign, so nothing in this package imports either until it is used.
"""

import os


def random_id(size: int) -> str:
    """So many bytes from the system's secure source, as `secrets.token_hex` gives them."""
    return os.urandom(size).hex()


def digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode()).hexdigest()
