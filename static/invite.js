// A group's pages don't follow other phones, but this one must not go on offering a dead link.
"use strict";
setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response?.status === 404) location.reload();
}, 2000);
