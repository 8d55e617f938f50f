import { loadData } from "../lib/late.js";
import { page } from "../lib/page.js";

/** @returns {Promise<FromRoute.Lessons>} With the lessons of the page's game alone. */
export async function loadLessons() {
  /** @type {FromRoute.Lessons} */
  const all = await loadData("api/lessons");
  return { ...all, lessons: all.lessons.filter(({ game }) => game === page.game) };
}

/**
 * Where an exercise stands among one game's lessons, or null if it is no lesson's.
 * @param {FromRoute.Lesson[]} lessons
 * @param {string} id
 */
export function placeIn(lessons, id) {
  const lesson = lessons.find(({ exercises }) => exercises.some((each) => each.id === id));
  if (!lesson) return null;
  const { name, exercises } = lesson;
  const index = exercises.findIndex((each) => each.id === id);
  const following = exercises[index + 1] ?? lessons[lessons.indexOf(lesson) + 1]?.exercises[0];
  return {
    name,
    text: exercises[index].text,
    step: { number: index + 1, count: exercises.length },
    isLast: index === exercises.length - 1,
    next: /** @type {string | undefined} */ (following?.id),
  };
}
