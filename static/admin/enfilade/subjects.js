// What was typed is offered after the subjects that begin with it, so that Enter picks one of those and makes no near copy.
django.jQuery.fn.select2.defaults.set("insertTag", (found, typed) => {
  const beginning = found.filter((each) => each.text.toLowerCase().startsWith(typed.text.toLowerCase()));
  found.splice(beginning.length, 0, typed);
});
