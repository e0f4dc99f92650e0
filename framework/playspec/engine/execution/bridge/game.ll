; The boundary between Python and a compiled game.
;
; call, change and play take (state, context, request, a, b, c), where the first two are
; bytearrays, and give the result of @f.enter. They differ in what surrounds it: change puts the
; state back after a fault or an exception, and play releases the GIL.
; legal takes (state, context, player, with_mistakes) and gives a list, or FAULT.
; entrance takes nothing, and gives the address at which the search calls the game.

@host.format = private constant [7 x i8] c"OLLLLL\00"

; An exception stays set in the thread while the game unwinds, and is raised by the builtin.
; The three pointers are passed along so that LLVM expects Python to write through them.
define internal i64 @f.host(ptr %state, ptr %context, ptr %scratch,
                            i64 %event, i64 %a, i64 %b, i64 %c, i64 %d) noinline {
start:
  %gil = call i32 @PyGILState_Ensure()
  %already = call i1 @raised()
  br i1 %already, label %done, label %ask
ask:
  %host = call ptr @pointer(ptr %context, i64 $host_object)
  %owner = call ptr @pointer(ptr %context, i64 $state_object)
  %reply = call ptr (ptr, ptr, ...) @PyObject_CallFunction(ptr %host, ptr @host.format, ptr %owner,
      i64 %event, i64 %a, i64 %b, i64 %c, i64 %d, ptr %state, ptr %context, ptr %scratch)
  %failed = icmp eq ptr %reply, null
  br i1 %failed, label %done, label %read
read:
  %value = call i64 @PyLong_AsLongLong(ptr %reply)
  call void @Py_DecRef(ptr %reply)
  br label %done
done:
  %result = phi i64 [$FAULT, %start], [$FAULT, %ask], [%value, %read]
  call void @PyGILState_Release(i32 %gil)
  ret i64 %result
}

define internal i64 @f.mark(ptr %state, ptr %context, ptr %scratch, i64 %site) alwaysinline {
  %at = getelementptr i64, ptr %context, i64 $running
  store volatile i64 %site, ptr %at
  ret i64 0
}

define internal i64 @run(ptr %owner, ptr %state, ptr %context,
                         i64 %request, i64 %a, i64 %b, i64 %c) alwaysinline {
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  call void @set_pointer(ptr %context, i64 $state_object, ptr %owner)
  %result = call i64 @f.enter(ptr %state, ptr %context, ptr %scratch,
                              i64 %request, i64 %a, i64 %b, i64 %c) noinline
  ret i64 %result
}

; Gives 0, or else leaves the state as it was.
define internal i64 @attempt(ptr %owner, ptr %context, i64 %request, i64 %a, i64 %b, i64 %c) {
  %state = call ptr @PyByteArray_AsString(ptr %owner)
  %size = call i64 @PyByteArray_Size(ptr %owner)
  %backup = call ptr @pointer(ptr %context, i64 $backup_address)
  call void @llvm.memcpy.p0.p0.i64(ptr %backup, ptr %state, i64 %size, i1 false)
  %result = call i64 @run(ptr %owner, ptr %state, ptr %context, i64 %request, i64 %a, i64 %b, i64 %c)
  %failed = call i1 @raised()
  %outcome = select i1 %failed, i64 $FAULT, i64 %result
  %is_fine = icmp eq i64 %outcome, 0
  br i1 %is_fine, label %done, label %restore
restore:
  call void @llvm.memcpy.p0.p0.i64(ptr %state, ptr %backup, i64 %size, i1 false)
  br label %done
done:
  ret i64 %outcome
}

define internal ptr @serve(ptr %args, i1 %restores, i1 %is_long) noinline {
start:
  %owner = call ptr @pointer(ptr %args, i64 0)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %request = call i64 @integer(ptr %args, i64 2)
  %a = call i64 @integer(ptr %args, i64 3)
  %b = call i64 @integer(ptr %args, i64 4)
  %c = call i64 @integer(ptr %args, i64 5)
  %bad_argument = call i1 @raised()
  br i1 %bad_argument, label %done, label %decide
decide:
  br i1 %restores, label %guarded, label %bare
guarded:
  %outcome = call i64 @attempt(ptr %owner, ptr %context, i64 %request, i64 %a, i64 %b, i64 %c)
  br label %done
bare:
  br i1 %is_long, label %release, label %enter
release:
  %saved = call ptr @PyEval_SaveThread()
  br label %enter
enter:
  %thread = phi ptr [null, %bare], [%saved, %release]
  %result = call i64 @run(ptr %owner, ptr %state, ptr %context, i64 %request, i64 %a, i64 %b, i64 %c)
  br i1 %is_long, label %reclaim, label %done
reclaim:
  call void @PyEval_RestoreThread(ptr %thread)
  br label %done
done:
  %status = phi i64 [$FAULT, %start], [%outcome, %guarded], [%result, %enter], [%result, %reclaim]
  %object = call ptr @reply(i64 %status)
  ret ptr %object
}

define ptr @call(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @serve(ptr %args, i1 false, i1 false)
  ret ptr %object
}

define ptr @change(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @serve(ptr %args, i1 true, i1 false)
  ret ptr %object
}

define ptr @play(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @serve(ptr %args, i1 false, i1 true)
  ret ptr %object
}

define ptr @entrance(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @PyLong_FromLongLong(i64 ptrtoint (ptr @f.enter to i64))
  ret ptr %object
}

define ptr @legal(ptr %self, ptr %args, i64 %count) {
  %owner = call ptr @pointer(ptr %args, i64 0)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %player = call i64 @integer(ptr %args, i64 2)
  %flag = call i64 @integer(ptr %args, i64 3)
  %result = call i64 @run(ptr %owner, ptr %state, ptr %context, i64 $LIST, i64 %player, i64 0, i64 0)
  %is_fine = icmp eq i64 %result, 0
  br i1 %is_fine, label %give, label %fail
fail:
  %object = call ptr @reply(i64 %result)
  ret ptr %object
give:
  %with_mistakes = icmp ne i64 %flag, 0
  %list = call ptr @listed(ptr %context, i1 %with_mistakes)
  ret ptr %list
}

; The right moves, and after them the mistakes if they are asked for or there is nothing else.
define internal ptr @listed(ptr %context, i1 %with_mistakes) {
start:
  %right = call i64 @word(ptr %context, i64 $count)
  %wrong = call i64 @word(ptr %context, i64 $wrong_count)
  %has_no_right = icmp eq i64 %right, 0
  %takes_wrong = or i1 %has_no_right, %with_mistakes
  %extra = select i1 %takes_wrong, i64 %wrong, i64 0
  %length = add i64 %right, %extra
  %list = call ptr @PyList_New(i64 %length)
  %has_no_memory = icmp eq ptr %list, null
  br i1 %has_no_memory, label %done, label %test
test:
  %index = phi i64 [0, %start], [%next, %copy]
  %is_done = icmp eq i64 %index, %length
  br i1 %is_done, label %done, label %copy
copy:
  %is_right = icmp slt i64 %index, %right
  %wrong.start = sub i64 $wrong, %right
  %row = select i1 %is_right, i64 $right, i64 %wrong.start
  %at = add i64 %row, %index
  %action = call i64 @word(ptr %context, i64 %at)
  %number = call ptr @PyLong_FromLongLong(i64 %action)
  call i32 @PyList_SetItem(ptr %list, i64 %index, ptr %number)
  %next = add i64 %index, 1
  br label %test
done:
  ret ptr %list
}
