// What was typed is offered after the subjects that match it, so that Enter picks one of those and makes no near copy.
django.jQuery.fn.select2.defaults.set("insertTag", (found, typed) => found.push(typed));
