// The page is light or dark as the system is, until the reader chooses.
function chooseTheme(theme) {
  document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}

document.documentElement.dataset.theme = recall("theme") ?? "system";

document.querySelector("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const opposite = system === "dark" ? "light" : "dark";
  chooseTheme(document.documentElement.dataset.theme === opposite ? "system" : opposite);
};
