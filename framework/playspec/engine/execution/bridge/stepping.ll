; State's three busiest members, for their plainest use. All else goes to the Python methods.
;
; Each game is linked on its own, so it has its own copy of these. native_state.py sets them once.

@thread_local = global ptr null
@buffer_name = global ptr null
@data_slot = global i64 0
@history_slot = global i64 0
@python_legal_actions = global ptr null
@python_apply = global ptr null
@raise_fault = global ptr null
@raise_unstarted = global ptr null
@none = global ptr null
@no_player = global ptr null
@no_time = global ptr null

; What a slot of the state holds, or null if it was never set.
define internal ptr @slot(ptr %self, ptr %which) alwaysinline {
  %index = load i64, ptr %which
  %value = call ptr @pointer(ptr %self, i64 %index)
  ret ptr %value
}

define internal i1 @is_started(ptr %self) alwaysinline {
  %data = call ptr @slot(ptr %self, ptr @data_slot)
  %history = call ptr @slot(ptr %self, ptr @history_slot)
  %has_data = icmp ne ptr %data, null
  %has_history = icmp ne ptr %history, null
  %has_both = and i1 %has_data, %has_history
  ret i1 %has_both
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

; Calls a Python function as a method of the state, unless an exception is set already.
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

define internal ptr @raise_with(ptr %python, ptr %self) cold {
  %result = call ptr @fall_back(ptr %python, ptr %self, ptr null, i64 0, ptr null)
  ret ptr %result
}

define ptr @is_over(ptr %self, ptr %args, i64 %count, ptr %names) {
  %is_started = call i1 @is_started(ptr %self)
  br i1 %is_started, label %read, label %unstarted
read:
  %owner = call ptr @slot(ptr %self, ptr @data_slot)
  %state = call ptr @PyByteArray_AsString(ptr %owner)
  %player = call i64 @word(ptr %state, i64 $player)
  %is_over = icmp eq i64 %player, 0
  %flag = zext i1 %is_over to i64
  %truth = call ptr @PyBool_FromLong(i64 %flag)
  ret ptr %truth
unstarted:
  %misuse = call ptr @raise_with(ptr @raise_unstarted, ptr %self)
  ret ptr %misuse
}

define ptr @legal_actions(ptr %self, ptr %args, i64 %count, ptr %names) {
  %is_started = call i1 @is_started(ptr %self)
  br i1 %is_started, label %sort, label %unstarted
sort:
  %is_plain = call i1 @is_plain_call(i64 %count, i64 0, ptr %names)
  br i1 %is_plain, label %find, label %other
find:
  %context = call ptr @context()
  %has_none = icmp eq ptr %context, null
  br i1 %has_none, label %other, label %list
list:
  %owner = call ptr @slot(ptr %self, ptr @data_slot)
  %state = call ptr @PyByteArray_AsString(ptr %owner)
  %status = call i64 @run(ptr %owner, ptr %state, ptr %context, i64 $LIST, i64 0, i64 0, i64 0)
  %is_fine = icmp eq i64 %status, 0
  br i1 %is_fine, label %give, label %fault
give:
  %actions = call ptr @listed(ptr %context, i1 false)
  ret ptr %actions
fault:
  %failure = call ptr @raise_with(ptr @raise_fault, ptr %self)
  ret ptr %failure
unstarted:
  %misuse = call ptr @raise_with(ptr @raise_unstarted, ptr %self)
  ret ptr %misuse
other:
  %result = call ptr @fall_back(ptr @python_legal_actions, ptr %self, ptr %args, i64 %count, ptr %names)
  ret ptr %result
}

; A refused move has run no effect, so the Python method can meet it again and word it.
; A move that faults may have run a plugin's, and is never tried twice.
define ptr @apply(ptr %self, ptr %args, i64 %count, ptr %names) {
  %is_started = call i1 @is_started(ptr %self)
  br i1 %is_started, label %sort, label %unstarted
sort:
  %is_plain = call i1 @is_plain_call(i64 %count, i64 1, ptr %names)
  br i1 %is_plain, label %convert, label %other
convert: ; the history keeps an int, since what was given may change later
  %given = call ptr @pointer(ptr %args, i64 0)
  %number = call ptr @PyNumber_Index(ptr %given)
  %is_no_number = icmp eq ptr %number, null
  br i1 %is_no_number, label %forget, label %read
read:
  %action = call i64 @PyLong_AsLongLong(ptr %number)
  %is_odd = icmp slt i64 %action, 0
  br i1 %is_odd, label %release, label %prepare
release:
  call void @Py_DecRef(ptr %number)
  br label %forget
forget:
  call void @PyErr_Clear()
  br label %other
prepare: ; the longer history comes first, since nothing may fail once the move is made
  %earlier = call ptr @slot(ptr %self, ptr @history_slot)
  %player = load ptr, ptr @no_player
  %time = load ptr, ptr @no_time
  %history = call ptr (i64, ...) @PyTuple_Pack(i64 4, ptr %earlier, ptr %number, ptr %player, ptr %time)
  call void @Py_DecRef(ptr %number)
  %has_no_memory = icmp eq ptr %history, null
  br i1 %has_no_memory, label %other, label %find
find:
  %context = call ptr @context()
  %has_none = icmp eq ptr %context, null
  br i1 %has_none, label %drop, label %move
move:
  %owner = call ptr @slot(ptr %self, ptr @data_slot)
  %status = call i64 @attempt(ptr %owner, ptr %context, i64 $APPLY, i64 %action, i64 0, i64 $NO_TIME)
  %is_made = icmp eq i64 %status, 0
  br i1 %is_made, label %keep, label %drop
keep:
  %index = load i64, ptr @history_slot
  %replaced = call ptr @pointer(ptr %self, i64 %index)
  call void @set_pointer(ptr %self, i64 %index, ptr %history)
  call void @Py_DecRef(ptr %replaced)
  %nothing = load ptr, ptr @none
  call void @Py_IncRef(ptr %nothing)
  ret ptr %nothing
drop:
  %cause = phi i64 [$FAULT, %find], [%status, %move]
  call void @Py_DecRef(ptr %history)
  %is_fault = icmp eq i64 %cause, $FAULT
  br i1 %is_fault, label %fault, label %other
fault:
  %failure = call ptr @raise_with(ptr @raise_fault, ptr %self)
  ret ptr %failure
unstarted:
  %misuse = call ptr @raise_with(ptr @raise_unstarted, ptr %self)
  ret ptr %misuse
other:
  %result = call ptr @fall_back(ptr @python_apply, ptr %self, ptr %args, i64 %count, ptr %names)
  ret ptr %result
}
