// Leave to act is given for one occasion, so it must never come back as if it still held.

const DESTROYS =
  /(?<![a-z])(?:rm|rmdir|delete|destroy|drop|wipe|purge|flush|reset|truncate|prune|erase|nuke|overwrite|downgrade|uninstall|kill|force)(?![a-z])/;

const GRANTS =
  /\b(?:(?:my|have) permission|feel free|you(?: may|'re allowed| are allowed)|i (?:authori[sz]e|allow) you)\b/i;
const TOLERATES = /\b(?:(?:is|are|it'?s) (?:ok|okay|fine|safe|alright)|(?:ok|okay|fine|safe) to|you can)\b/i;

const ASKS_LEAVE = /\b(?:(?:may|can|before) I|(?:ok|okay|fine|safe|alright) (?:to|if I)|proceed|go ahead)\b/i;

/** Whether a sentence or a command line has a word for getting rid of something, as in `db.dropDatabase()`. */
export function namesDestruction(text: string): boolean {
  return DESTROYS.test(text.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
}

export function givesLeave(sentence: string): boolean {
  return GRANTS.test(sentence) || (TOLERATES.test(sentence) && namesDestruction(sentence) && !isDenial(sentence));
}

export function asksLeave(question: string): boolean {
  return ASKS_LEAVE.test(question) || namesDestruction(question);
}

function isDenial(sentence: string): boolean {
  return /\b(?:not|never|only)\b|n't\b/i.test(sentence);
}
