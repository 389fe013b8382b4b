/* global App, Records, byId */

/** @returns {Promise<App>} */
async function startApp() {
  /** @type {Stores} */
  const stores = JSON.parse(byId('stores').textContent || '');
  const app = new App(await new Records(stores.header).get(0), stores);
  await app.start();
  return app;
}

const started = startApp();
started.catch((error) => {
  byId('note').textContent = `The model cannot be shown. The file is damaged, or the browser is from before 2023. ${error}`;
});
