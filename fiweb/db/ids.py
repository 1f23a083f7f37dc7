"""Public ids, which can't be counted or guessed."""

import secrets

ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"
ID_LENGTH = 14  # 70 bits
_LETTER_OF_BYTE = (ALPHABET * 8).encode()  # 32 divides 256, so each is as likely


def new_id() -> str:
    return id_from(secrets.token_bytes(ID_LENGTH))


def id_from(digest: bytes) -> str:
    return digest[:ID_LENGTH].translate(_LETTER_OF_BYTE).decode()
