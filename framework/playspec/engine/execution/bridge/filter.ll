; The boundary of the history filter: with Python above it, and with a compiled game below.
;
; filter takes (state, context, ledger, request), where the first three are bytearrays, and gives
; the result of @f.enter. It releases the GIL. The ledger goes where a game has its scratch.

define internal i64 @f.host(ptr %state, ptr %context, ptr %ledger,
                            i64 %request, i64 %a, i64 %b, i64 %c) alwaysinline {
  %game = call ptr @pointer(ptr %ledger, i64 $ledger_entrance)
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  %result = call i64 %game(ptr %state, ptr %context, ptr %scratch,
                           i64 %request, i64 %a, i64 %b, i64 %c)
  ret i64 %result
}

define ptr @filter(ptr %self, ptr %args, i64 %count) {
  %owner = call ptr @pointer(ptr %args, i64 0)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %ledger = call ptr @bytes(ptr %args, i64 2)
  %request = call i64 @integer(ptr %args, i64 3)
  call void @set_pointer(ptr %context, i64 $state_object, ptr %owner)
  %thread = call ptr @PyEval_SaveThread()
  %result = call i64 @f.enter(ptr %state, ptr %context, ptr %ledger, i64 %request)
  call void @PyEval_RestoreThread(ptr %thread)
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}
