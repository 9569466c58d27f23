// On every screen, a signed-in player is online to their friends and hears their invitations.
import { t } from "../shell/i18n.js";
import { go } from "../shell/router.js";
import { notify } from "../ui/notices.js";
import { connect, on, wasSignedIn } from "./connection.js";

on("invitation", ({ name, room }) => {
  const action = { text: t("online.join"), run: () => go("online", { room }) };
  notify(t("online.invitation", { name }), { action, sticky: true });
});

if (wasSignedIn()) connect();
