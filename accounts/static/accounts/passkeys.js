// Runs the WebAuthn ceremony of a form with data-passkey, and posts its credential.

// Browsers refuse a passkey for an IP address, even where they offer the API.
const isIpAddress = /^[\d.]+$|^\[/.test(location.hostname);
const form = document.querySelector("[data-passkey]");
const failure = form.querySelector("[data-failure]");
const embedded = () => JSON.parse(document.getElementById("passkey-options").textContent);

const ceremonies = {
  create() {
    const options = embedded().creation_options;
    if (form.elements.passwordless.checked) {
      const alone = { residentKey: "required", requireResidentKey: true, userVerification: "required" };
      Object.assign(options.publicKey.authenticatorSelection, alone);
    }
    return webauthnJSON.create(options);
  },
  confirm: () => webauthnJSON.get(embedded().request_options),
  async "sign-in"() {
    const reply = await fetch(form.action, { headers: { Accept: "application/json" } });
    return webauthnJSON.get((await reply.json()).request_options);
  },
};

if (webauthnJSON.supported() && !isIpAddress) {
  form.hidden = false;
  document.querySelector("[data-no-passkeys]").hidden = true;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  failure.textContent = "";
  try {
    form.elements.credential.value = JSON.stringify(await ceremonies[form.dataset.passkey]());
    form.submit();
  } catch {
    failure.textContent = failure.dataset.failure;
  }
});
