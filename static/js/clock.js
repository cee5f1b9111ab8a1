// The museum's time, which orders a visitor's answers. This device's clocks only measure how long ago something was.

export const moment = (steady = performance.now()) => ({ steady, wall: Date.now() - (performance.now() - steady) });

// The wall clock can be set back, and the steady one stops while the device sleeps.
export const since = ({ wall, steady }) => Math.max(Date.now() - wall, performance.now() - steady);

const pageArrived = moment(performance.getEntriesByType("navigation")[0]?.responseStart);
let heard = { ...pageArrived, order: Number(document.documentElement.dataset.order) };

export function setClock(order) {
  heard = { ...moment(), order };
}

export const orderAt = (then) => Math.floor(heard.order + since(heard) - since(then));
