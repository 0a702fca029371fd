/** Chooses the device's time zone in a form that nobody has filled in yet. */

export function chooseOwnTimeZone() {
  const zones = document.querySelector("[data-fresh] [name=time_zone]");
  if (!(zones instanceof HTMLSelectElement)) return;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zones.options].some(({ value }) => value === own)) zones.value = own;
}
