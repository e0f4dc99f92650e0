// Narrows the legal moves down, click by click.
//
// A pick is what was clicked: {action}, a word's {text}, a {space}, or an {item} in an {entry}.
// In a pile, or among marked cards, it also has {copies}: the first and last of that item's
// copies that it stands for.

export class Picker {
  constructor(moves, scene, picks) {
    this.scene = scene;
    this.picks = [];
    this.candidates = moves.map((move) => ({ move, filled: new Set() }));
    this.survey();
    for (const pick of picks) if (!this.add(pick)) break;
  }

  add(pick) {
    const left = this.candidates.flatMap((candidate) => {
      const { move, filled, open } = candidate;
      if (pick.action && pick.action !== move.name) return [];
      if (!("text" in pick || pick.space || pick.item)) return [candidate];
      const index = open.find((each) => this.matches(pick, candidate, each));
      if (index === undefined) return [];
      const skipped = open.filter((each) => each < index && move.words[each].argument !== move.words[index].argument);
      return [{ move, filled: new Set([...filled, ...skipped, index]) }];
    });
    if (!left.length) return false;
    this.candidates = left;
    this.picks.push(pick);
    this.survey();
    return true;
  }

  // The move, once every word of the only one left has been clicked.
  get decided() {
    const [only, ...others] = this.candidates;
    return only && !others.length && !only.open.length ? only.move : null;
  }

  allows(pick) {
    return this.candidates.some((candidate) => candidate.open.some((index) => this.matches(pick, candidate, index)));
  }

  leadsTo(pick) {
    return this.candidates.filter((candidate) => candidate.open.some((index) => this.matches(pick, candidate, index))).map(({ move }) => move);
  }

  holds(pick) {
    return this.candidates.some((candidate) => [...candidate.filled].some((index) => this.matches(pick, candidate, index)));
  }

  tellsApart({ item, entry }) {
    return this.candidates.some(({ move }) => move.words.some((word) => word.copy && word.item === item && word.places.includes(entry)));
  }

  matches(pick, { move }, index) {
    const word = move.words[index];
    if ("text" in pick) return pick.text === word.text && pick.argument === word.argument;
    if (pick.space) return pick.space === word.space;
    const copy = word.copy ?? word.position ?? 1;
    if (pick.copies && (copy < pick.copies[0] || copy > pick.copies[1])) return false;
    return !word.space && pick.item === word.item && (!pick.entry || this.homesOf(move, word).has(pick.entry));
  }

  // A word may be clicked if it is in the next argument, or if those before it leave no choice.
  // Against a clock none is skipped, as a rival's move could put another in its place.
  survey() {
    this.homes = new Map();
    this.byAction = new Map();
    for (const candidate of this.candidates) {
      if (!this.byAction.has(candidate.move.name)) this.byAction.set(candidate.move.name, []);
      this.byAction.get(candidate.move.name).push(candidate);
    }
    for (const group of this.byAction.values()) {
      const varied = variedArguments(group.map(({ move }) => move));
      for (const candidate of group) {
        const { words } = candidate.move;
        const unfilled = [...words.keys()].filter((index) => !candidate.filled.has(index));
        const next = words[unfilled.find((index) => this.scene.is_timed || varied.has(words[index].argument))]?.argument;
        candidate.next = unfilled.filter((index) => words[index].argument === next);
        candidate.open = unfilled.filter((index) => !next || index <= candidate.next.at(-1));
      }
    }
  }

  // The ids of the entries that a word's piece is taken from. Its like may lie all over the table.
  homesOf(move, word) {
    const before = move.words.slice(0, move.words.findIndex((each) => each.argument === word.argument));
    const key = [move.name, word.argument, word.item, ...word.places, ...before.map((each) => each.text)].join(" ");
    if (!this.homes.has(key)) {
      const holders = before.map((each) => each.space ?? each.item);
      const own = this.scene.players[this.scene.seat].id;
      const rank = ({ entry, holder }) =>
        8 * word.places.includes(entry.id) + 4 * holders.includes(holder) + 2 * (holder === own) + !holder;
      const found = placesIn(this.scene).filter(({ entry }) => entry.pieces.includes(word.item));
      const best = Math.max(...found.map(rank));
      this.homes.set(key, new Set(found.filter((each) => rank(each) === best).map(({ entry }) => entry.id)));
    }
    return this.homes.get(key);
  }
}

function variedArguments(moves) {
  const spelt = (move, argument) => move.words.filter((word) => word.argument === argument).map((word) => word.text).join(" ");
  const names = new Set(moves.flatMap((move) => move.words.map((word) => word.argument)));
  return new Set([...names].filter((name) => moves.some((move) => spelt(move, name) !== spelt(moves[0], name))));
}

const places = new WeakMap();

function placesIn(scene) {
  if (!places.has(scene)) {
    const holders = [{ entries: scene.table }, ...scene.players, ...spacesIn(scene)];
    places.set(scene, holders.flatMap(({ id, entries }) => entries.map((entry) => ({ entry, holder: id }))));
  }
  return places.get(scene);
}

export const spacesIn = (scene) => scene.boards.flatMap((board) => [...board.spaces, ...board.sides, ...board.corners]);
