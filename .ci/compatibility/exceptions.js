// What is used although a supported browser lacks it, and why no harm comes of that.
// `only` names the files that may use it. Without it, any may.

export const EXCEPTIONS = [
  {
    why: "fallbacks.js and popover.css stand in.",
    features: [
      "api.HTMLElement.hidePopover",
      "api.HTMLElement.showPopover",
      "api.HTMLFormElement.requestSubmit",
      "html.elements.button.popovertarget",
      "html.elements.button.popovertargetaction",
      "html.global_attributes.popover",
    ],
  },
  {
    why: "A separate rule for the class .popover-open follows it.",
    features: ["css.selectors.popover-open"],
    only: ["screen.css"],
  },
  {
    why: "Without it, each visible tab has a connection of its own.",
    features: ["api.SharedWorker"],
    only: ["fiweb/live.js"],
  },
  {
    why: "It is called at most 75 times in 30 seconds.",
    features: ["api.History.replaceState"],
    only: ["replay.js"],
  },
  {
    why: "It is called once for each link that is opened.",
    features: ["api.History.replaceState"],
    only: ["first-run.js"],
  },
  {
    why: "A text box keeps its size, and scrolls.",
    features: ["css.properties.resize", "css.properties.resize.vertical"],
  },
  {
    why: "The settings say that such a browser has no push, and its worker gets no such event.",
    features: [
      "api.Notification",
      "api.Notification.permission_static",
      "api.Notification.requestPermission_static",
      "api.ServiceWorkerGlobalScope.notificationclick_event",
      "api.ServiceWorkerGlobalScope.push_event",
      "api.ServiceWorkerGlobalScope.pushsubscriptionchange_event",
      "api.ServiceWorkerRegistration.getNotifications",
      "api.ServiceWorkerRegistration.pushManager",
      "api.ServiceWorkerRegistration.showNotification",
    ],
    only: ["push/device.js", "push/panel.js", "push/worker.js"],
  },
  {
    why: "Without it, the text is copied.",
    features: ["api.Navigator.share"],
    only: ["sharing.js"],
  },
  {
    why: "iOS never asks before leaving a page. A move that wasn't sent can be made again.",
    features: ["api.Window.beforeunload_event"],
  },
  {
    why: "htmx tests for the first three, and `delay` is its own. The search waits between addresses.",
    features: [
      "api.Document.moveBefore",
      "api.Document.parseHTMLUnsafe_static",
      "api.Document.startViewTransition",
      "api.IntersectionObserver.delay",
      "api.History.pushState",
      "api.History.replaceState",
    ],
    only: ["htmx-2.js"],
  },
  {
    why: "The library tests for it.",
    features: ["api.AuthenticatorAttestationResponse.getTransports"],
    only: ["webauthn-json.js"],
  },
  {
    why: "For a mouse, a touch screen or a mode that the browser without them doesn't have.",
    features: [
      "css.at-rules.media.forced-colors",
      "css.properties.-webkit-tap-highlight-color",
      "css.properties.-webkit-touch-callout",
      "css.properties.cursor.default",
      "css.properties.cursor.pointer",
      "html.elements.meta.name.viewport",
      "html.global_attributes.autocapitalize",
    ],
  },
  {
    why: "Each engine has a rule of its own.",
    features: [
      "css.selectors.-moz-progress-bar",
      "css.selectors.-webkit-progress-bar",
      "css.selectors.-webkit-progress-value",
    ],
  },
  {
    why: "Hints: the page is the same without them.",
    features: [
      "html.elements.link.rel.icon",
      "html.elements.link.rel.manifest",
      "html.elements.link.rel.modulepreload",
      "html.elements.meta.name.theme-color",
      "html.global_attributes.autofocus",
    ],
  },
  {
    why: "Paper gets the browser's own margins.",
    features: ["css.at-rules.page"],
  },
  {
    why: "A browser without them may break a page after any line, which is what they ask for.",
    features: ["css.properties.orphans", "css.properties.widows"],
  },
  {
    why: "Lines wrap as usual.",
    features: ["css.properties.text-wrap", "css.properties.text-wrap.balance"],
  },
  {
    why: "The text is selected by dragging, not by one click.",
    features: ["css.properties.user-select.all"],
  },
  {
    why: "What would be centred starts at the left.",
    features: ["css.properties.justify-content.safe"],
  },
  {
    why: "Opening one doesn't close the others.",
    features: ["html.elements.details.name"],
  },
  {
    why: "The keyboard stops at the tiles of a picture, where pressing does nothing.",
    features: ["html.global_attributes.inert"],
    only: ["mistake.html", "puzzles/parts/daily.html"],
  },
];
