; The boundary of the tree search: with Python above it, and with a compiled game below.
;
; search takes (tree, context, state, simulations, room), where the first three are bytearrays,
; and gives the result of @f.enter. It releases the GIL.
; A name after a dollar sign is a cell of compiler/runtime/machine.py or tree.py.

declare ptr @PyByteArray_AsString(ptr)
declare i64 @PyLong_AsLongLong(ptr)
declare ptr @PyLong_FromLongLong(i64)
declare ptr @PyErr_Occurred()
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)

define internal ptr @pointer(ptr %array, i64 %index) alwaysinline {
  %at = getelementptr i64, ptr %array, i64 %index
  %value = load ptr, ptr %at
  ret ptr %value
}

define internal void @set_pointer(ptr %array, i64 %index, ptr %value) alwaysinline {
  %at = getelementptr i64, ptr %array, i64 %index
  store ptr %value, ptr %at
  ret void
}

define internal i64 @f.host(ptr %tree, ptr %context, ptr %scratch,
                            i64 %request, i64 %a, i64 %b, i64 %c) alwaysinline {
  %game = call ptr @pointer(ptr %tree, i64 $entrance)
  %state = call ptr @pointer(ptr %tree, i64 $state_address)
  %result = call i64 %game(ptr %state, ptr %context, ptr %scratch,
                           i64 %request, i64 %a, i64 %b, i64 %c)
  ret i64 %result
}

define ptr @search(ptr %self, ptr %args, i64 %count) {
start:
  %tree.object = call ptr @pointer(ptr %args, i64 0)
  %context.object = call ptr @pointer(ptr %args, i64 1)
  %state.object = call ptr @pointer(ptr %args, i64 2)
  %simulations.object = call ptr @pointer(ptr %args, i64 3)
  %room.object = call ptr @pointer(ptr %args, i64 4)
  %tree = call ptr @PyByteArray_AsString(ptr %tree.object)
  %context = call ptr @PyByteArray_AsString(ptr %context.object)
  %state = call ptr @PyByteArray_AsString(ptr %state.object)
  %simulations = call i64 @PyLong_AsLongLong(ptr %simulations.object)
  %room = call i64 @PyLong_AsLongLong(ptr %room.object)
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  call void @set_pointer(ptr %context, i64 $state_object, ptr %state.object)
  call void @set_pointer(ptr %tree, i64 $state_address, ptr %state)
  %thread = call ptr @PyEval_SaveThread()
  %result = call i64 @f.enter(ptr %tree, ptr %context, ptr %scratch, i64 %simulations, i64 %room)
  call void @PyEval_RestoreThread(ptr %thread)
  %exception = call ptr @PyErr_Occurred()
  %failed = icmp ne ptr %exception, null
  br i1 %failed, label %raise, label %give
raise:
  ret ptr null
give:
  %object = call ptr @PyLong_FromLongLong(i64 %result)
  ret ptr %object
}
