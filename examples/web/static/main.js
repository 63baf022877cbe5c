import { App } from "./app.js";
import { commandsOf, connectButtons } from "./commands.js";
import { element, say } from "./dom.js";
import { Stopped } from "./engine.js";
import { connectOpening } from "./files.js";
import { connectKeys } from "./keys.js";
import { connectPanel } from "./panel.js";
import { connectPointer } from "./pointer.js";
import { followSize } from "./size.js";
import { connectSpeed } from "./speed.js";

try {
  const app = new App();
  connectPanel(app, await app.engine.catalogue());
  say("");
  connectSpeed(app);
  await followSize(app);
  await app.start();

  const commands = commandsOf(app);
  connectButtons(commands);
  connectKeys(commands);
  connectPointer(app);
  connectOpening(app);
  element("controls").inert = false;
} catch (error) {
  // An engine that has died has said so already.
  if (!(error instanceof Stopped)) say(`The page could not start: ${error}`, true);
}
