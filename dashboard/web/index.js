// Hermes loads this as a classic script, and wants the tab registered before it ends.
// The rest are modules, which the browser fetches when the tab is first opened.
(() => {
  const { React } = window.__HERMES_PLUGIN_SDK__;
  const Tab = React.lazy(() => import("./tab.js"));
  window.__HERMES_PLUGINS__.register("accountability-partner", () =>
    React.createElement(React.Suspense, null, React.createElement(Tab)),
  );
})();
