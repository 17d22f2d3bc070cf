// The playground. It knows no language: all that it shows of a program comes from the server.
import { addColours } from "./colours";
import { addDialect } from "./dialect";
import { closeNotice, find } from "./dom";
import { addEditing } from "./editing";
import { basics } from "./editor";
import { Problems } from "./problems";
import { Programs } from "./programs";
import { addResults } from "./results";
import { Runner } from "./runner";
import { Session } from "./session";
import { Settings } from "./settings";
import { Stages } from "./stages";
import { Tabs } from "./tabs";

const session = new Session(find("editor", HTMLElement));
const stages = new Stages(session);
const tabs = new Tabs((name) => {
  stages.show(name);
});
new Runner(session, new Settings(session), () => {
  tabs.select("output");
});
new Problems(session);
addColours(session);
addResults(session);
addEditing(session);
addDialect(session, ({ inBook, hasIR }) => {
  tabs.offer("clox", inBook);
  tabs.offer("ir", hasIR);
});
const programs = new Programs(session);
// Last, so that the keys of the features come before the editor's own.
session.use(basics);

find("version", HTMLElement).textContent = VERSION;
find("notice-close", HTMLButtonElement).onclick = () => {
  closeNotice();
  session.view.focus();
};
void programs.followAddress().then(() => {
  // On a phone, the focus would bring up a keyboard that hides half of the page.
  if (!matchMedia("(pointer: coarse)").matches) {
    session.view.focus();
  }
});
