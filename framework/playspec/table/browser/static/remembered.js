// The tables that this browser has laid. The server tells of them only by these keys, or the host's.
//
// Each is {game, mods, laid, seats: [{name, key}], spectators, owner}, and may have
// {warnings}. Later releases must read that.

const NAME = "playspec-tables";
let unstored = null; // where storage is blocked or full, the list lasts as long as the page

export function remembered() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(NAME) ?? "[]");
  } catch {
    return [];
  }
}

function keep(tables) {
  try {
    localStorage.setItem(NAME, JSON.stringify(tables));
    unstored = null;
  } catch {
    unstored = tables;
  }
  return tables;
}

export const remember = (table) => keep([table, ...remembered()]);

export const forget = (table) => keep(remembered().filter((each) => each.owner !== table.owner));
