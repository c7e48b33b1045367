import { joinLive } from "../live/keepboth";
import { itemMaker } from "../prose";
import { clientOf, randomFor } from "./members";
import type { Team } from "./recorder";

const seatsInMeeting = 3;
const keysPerSecond = 3;

/** Each key in a meeting is another Han character, which names it to those who hear it. */
const firstKey = 0x4e00;

async function meet({ url, recorder }: Team, cookies: string[], index: number) {
  const { documents } = clientOf(url, cookies[0] as string);
  const { id } = await documents.create(itemMaker(index + 1)());
  await documents.setLive(id, await documents.live(id), true);
  const typedAt: number[] = [];
  function heard(keys: string) {
    for (const key of keys) {
      const since = typedAt[key.charCodeAt(0) - firstKey];
      if (since) recorder.note("a live key reaching the others", since);
    }
  }
  const random = randomFor(index);
  for (const [seat, cookie] of cookies.entries()) {
    const editor = await joinLive(url, id, { cookie }, { place: (seat + 1) / (seatsInMeeting + 1), heard });
    recorder.signal.addEventListener("abort", editor.close);
    recorder.every(1 / keysPerSecond, random, async () =>
      editor.type(String.fromCharCode(firstKey + typedAt.push(performance.now()) - 1)),
    );
  }
}

export async function startMeetings(team: Team, cookies: string[]) {
  for (let at = 0; at < cookies.length; at += seatsInMeeting)
    await meet(team, cookies.slice(at, at + seatsInMeeting), at);
}
