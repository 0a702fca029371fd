/** Starts Swagger UI on the site's OpenAPI document. */

const domNode = /** @type {HTMLElement} */ (document.getElementById("swagger"));

/** @type {any} */ (window).SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  // By default it sends the document's address to a validator on the web.
  validatorUrl: null,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  /** @param {RequestInit} request Omit cookies, so that trying a route makes no real move. */
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
