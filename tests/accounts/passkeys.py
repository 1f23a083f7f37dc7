"""A passkey in software. Unlike a browser's, it signs whatever it is told to."""

import json
import secrets

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from fido2.cose import ES256
from fido2.utils import sha256, websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

HOST = "testserver"
FLAG = AuthenticatorData.FLAG


class Device:
    def __init__(self):
        self.id, self.key = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    def create(self, options):
        self.user_handle = options["publicKey"]["user"]["id"]
        public_key = ES256.from_cryptography_key(self.key.public_key())
        attested = AttestedCredentialData.create(bytes(16), self.id, public_key)
        data = _device_data(FLAG.UP | FLAG.UV | FLAG.AT, attested)
        return self._credential(
            clientDataJSON=websafe_encode(_client_data("webauthn.create", options)),
            attestationObject=websafe_encode(AttestationObject.create("none", data, {})),
        )

    def get(self, options, checks_pin):
        asked = _client_data("webauthn.get", options)
        data = _device_data(FLAG.UP | FLAG.UV if checks_pin else FLAG.UP)
        return self._credential(
            clientDataJSON=websafe_encode(asked),
            authenticatorData=websafe_encode(data),
            signature=websafe_encode(self.key.sign(data + asked.hash, ec.ECDSA(SHA256()))),
            userHandle=self.user_handle,
        )

    def _credential(self, **response):
        name = websafe_encode(self.id)
        return json.dumps({"type": "public-key", "id": name, "rawId": name, "response": response})


def _client_data(kind, options):
    return CollectedClientData.create(kind, options["publicKey"]["challenge"], f"https://{HOST}")


def _device_data(flags, attested=b""):
    return AuthenticatorData.create(sha256(HOST.encode()), flags, 0, attested)
