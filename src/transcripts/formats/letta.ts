import { asString } from "../../project/json.ts";
import { textOf } from "../calls/content.ts";
import type { Format } from "../format.ts";
import { readChatTurn } from "./chat.ts";

export const letta: Format = {
  name: "letta",
  title: "Letta trajectories",

  recognises: (record) => record.role === "meta" && "source" in record,

  read(record, log) {
    log.time(record.timestamp);
    if (record.role === "meta") {
      const [cwd, branch, model] = [record.cwd, record.git_branch, record.model].map(asString);
      log.open({ host: "letta", id: log.idFrom(), cwd, branch, model });
    } else if (record.role === "user") log.prompt(textOf(record.content));
    else readChatTurn(record, log);
  },
};
