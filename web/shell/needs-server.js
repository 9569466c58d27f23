// A classic script, because modules do not load from file://.
if (location.protocol === "file:")
  document.getElementById("needs-server")?.removeAttribute("hidden");
