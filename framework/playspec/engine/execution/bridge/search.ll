; The boundary of the tree search: with Python above it, and with a compiled game below.
;
; search takes (tree, context, state, simulations, room), where the first three are bytearrays,
; and gives the result of @f.enter. It releases the GIL.

define internal i64 @f.host(ptr %tree, ptr %context, ptr %scratch,
                            i64 %request, i64 %a, i64 %b, i64 %c) alwaysinline {
  %game = call ptr @pointer(ptr %tree, i64 $entrance)
  %state = call ptr @pointer(ptr %tree, i64 $state_address)
  %result = call i64 %game(ptr %state, ptr %context, ptr %scratch,
                           i64 %request, i64 %a, i64 %b, i64 %c)
  ret i64 %result
}

define internal i64 @f.observe(ptr %tree, ptr %context, ptr %scratch,
                               i64 %request, i64 %a, i64 %b) alwaysinline {
  %observer = call ptr @pointer(ptr %tree, i64 $observer)
  %ledger = call ptr @pointer(ptr %tree, i64 $observer_memory)
  %state = call ptr @pointer(ptr %tree, i64 $state_address)
  %result = call i64 %observer(ptr %state, ptr %context, ptr %ledger, i64 %request, i64 %a, i64 %b)
  ret i64 %result
}

define ptr @search(ptr %self, ptr %args, i64 %count) {
  %tree = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %owner = call ptr @pointer(ptr %args, i64 2)
  %state = call ptr @bytes(ptr %args, i64 2)
  %simulations = call i64 @integer(ptr %args, i64 3)
  %room = call i64 @integer(ptr %args, i64 4)
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  call void @set_pointer(ptr %context, i64 $state_object, ptr %owner)
  call void @set_pointer(ptr %tree, i64 $state_address, ptr %state)
  %thread = call ptr @PyEval_SaveThread()
  %result = call i64 @f.enter(ptr %tree, ptr %context, ptr %scratch, i64 %simulations, i64 %room)
  call void @PyEval_RestoreThread(ptr %thread)
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}
