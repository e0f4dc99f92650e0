; State's three busiest members, for their plainest use. All else goes to the Python methods.
;
; Each game is linked on its own, so it has its own copy of these. stepping.py sets them once.

@thread_local = global ptr null
@buffer_name = global ptr null
@data_slot = global i64 0
@history_slot = global i64 0
@python_legal_actions = global ptr null
@python_apply = global ptr null
@none = global ptr null
@no_player = global ptr null
@no_time = global ptr null

define internal ptr @data_of(ptr %self) alwaysinline {
  %slot = load i64, ptr @data_slot
  %data = call ptr @pointer(ptr %self, i64 %slot)
  ret ptr %data
}

; This thread's context, which the thread-local keeps alive; or null, with an exception set.
define internal ptr @context() alwaysinline {
  %local = load ptr, ptr @thread_local
  %name = load ptr, ptr @buffer_name
  %buffer = call ptr @PyObject_GetAttr(ptr %local, ptr %name)
  %failed = icmp eq ptr %buffer, null
  br i1 %failed, label %raise, label %give
raise:
  ret ptr null
give:
  %context = call ptr @PyByteArray_AsString(ptr %buffer)
  call void @Py_DecRef(ptr %buffer)
  ret ptr %context
}

define internal i1 @is_plain_call(i64 %count, i64 %wanted, ptr %names) alwaysinline {
  %has_those = icmp eq i64 %count, %wanted
  %has_no_names = icmp eq ptr %names, null
  %is_plain = and i1 %has_those, %has_no_names
  ret i1 %is_plain
}

; A refusal or a fault has changed nothing, so the Python method meets it again and words it.
define internal ptr @fall_back(ptr %python, ptr %self, ptr %args, i64 %count, ptr %names) cold {
  %failed = call i1 @raised()
  br i1 %failed, label %raise, label %bind
raise:
  ret ptr null
bind:
  %function = load ptr, ptr %python
  %method = call ptr @PyMethod_New(ptr %function, ptr %self)
  %has_no_memory = icmp eq ptr %method, null
  br i1 %has_no_memory, label %raise, label %call
call:
  %result = call ptr @PyObject_Vectorcall(ptr %method, ptr %args, i64 %count, ptr %names)
  call void @Py_DecRef(ptr %method)
  ret ptr %result
}

define ptr @is_over(ptr %self, ptr %args, i64 %count, ptr %names) {
  %owner = call ptr @data_of(ptr %self)
  %state = call ptr @PyByteArray_AsString(ptr %owner)
  %player = call i64 @word(ptr %state, i64 $player)
  %is_over = icmp eq i64 %player, 0
  %flag = zext i1 %is_over to i64
  %truth = call ptr @PyBool_FromLong(i64 %flag)
  ret ptr %truth
}

define ptr @legal_actions(ptr %self, ptr %args, i64 %count, ptr %names) {
  %is_plain = call i1 @is_plain_call(i64 %count, i64 0, ptr %names)
  br i1 %is_plain, label %find, label %other
find:
  %context = call ptr @context()
  %has_none = icmp eq ptr %context, null
  br i1 %has_none, label %other, label %list
list:
  %owner = call ptr @data_of(ptr %self)
  %state = call ptr @PyByteArray_AsString(ptr %owner)
  %status = call i64 @run(ptr %owner, ptr %state, ptr %context, i64 $LIST, i64 0, i64 0, i64 0)
  %is_fine = icmp eq i64 %status, 0
  br i1 %is_fine, label %give, label %other
give:
  %actions = call ptr @listed(ptr %context, i1 false)
  ret ptr %actions
other:
  %result = call ptr @fall_back(ptr @python_legal_actions, ptr %self, ptr %args, i64 %count, ptr %names)
  ret ptr %result
}

define ptr @apply(ptr %self, ptr %args, i64 %count, ptr %names) {
  %is_plain = call i1 @is_plain_call(i64 %count, i64 1, ptr %names)
  br i1 %is_plain, label %read, label %other
read:
  %action = call i64 @integer(ptr %args, i64 0)
  %is_odd = icmp slt i64 %action, 0
  br i1 %is_odd, label %forget, label %find
forget:
  call void @PyErr_Clear()
  br label %other
find:
  %context = call ptr @context()
  %has_none = icmp eq ptr %context, null
  br i1 %has_none, label %other, label %prepare
prepare: ; the longer history comes first, since nothing may fail once the move is made
  %slot = load i64, ptr @history_slot
  %earlier = call ptr @pointer(ptr %self, i64 %slot)
  %given = call ptr @pointer(ptr %args, i64 0)
  %player = load ptr, ptr @no_player
  %time = load ptr, ptr @no_time
  %history = call ptr (i64, ...) @PyTuple_Pack(i64 4, ptr %earlier, ptr %given, ptr %player, ptr %time)
  %has_no_memory = icmp eq ptr %history, null
  br i1 %has_no_memory, label %other, label %move
move:
  %owner = call ptr @data_of(ptr %self)
  %status = call i64 @attempt(ptr %owner, ptr %context, i64 $APPLY, i64 %action, i64 0, i64 -1)
  %is_made = icmp eq i64 %status, 0
  br i1 %is_made, label %keep, label %drop
keep:
  %replaced = call ptr @pointer(ptr %self, i64 %slot)
  call void @set_pointer(ptr %self, i64 %slot, ptr %history)
  call void @Py_DecRef(ptr %replaced)
  %nothing = load ptr, ptr @none
  call void @Py_IncRef(ptr %nothing)
  ret ptr %nothing
drop:
  call void @Py_DecRef(ptr %history)
  br label %other
other:
  %result = call ptr @fall_back(ptr @python_apply, ptr %self, ptr %args, i64 %count, ptr %names)
  ret ptr %result
}
