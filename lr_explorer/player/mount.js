// Streamlit inlines this file in every message, so it only fetches the player's modules from the same server.

export default async function mount(component) {
  const message = JSON.parse(new TextDecoder().decode(component.data));
  const served = (path) => new URL(`component/${path}`, location.href).href;
  const plotly = served(`${message.folders.plotly}/plotly.min.js`);
  if (!window.Plotly) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "script", href: plotly }));
  }
  const { render } = await import(served(`${message.folders.player}/streamlit.js`));
  return render(component, message, plotly);
}
