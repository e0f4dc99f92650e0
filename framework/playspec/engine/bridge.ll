; The whole boundary between Python and a compiled game. It is appended to every game's module.
;
; call, change and play take (state, context, request, a, b, c), where the first two are
; bytearrays, and give the result of @f.enter. They differ in what surrounds it: change puts the
; state back after a fault or an exception, and play releases the GIL.
; legal takes (state, context, player, with_mistakes) and gives a list, or FAULT.
; entrance takes nothing, and gives the address at which the search calls the game.
; A name after a dollar sign is a constant or a cell of compiler/runtime/machine.py.

declare ptr @PyByteArray_AsString(ptr)
declare i64 @PyByteArray_Size(ptr)
declare i64 @PyLong_AsLongLong(ptr)
declare ptr @PyLong_FromLongLong(i64)
declare ptr @PyErr_Occurred()
declare ptr @PyList_New(i64)
declare i32 @PyList_SetItem(ptr, i64, ptr)
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)
declare i32 @PyGILState_Ensure()
declare void @PyGILState_Release(i32)
declare ptr @PyObject_CallFunction(ptr, ptr, ...)
declare void @Py_DecRef(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

@host.format = private constant [7 x i8] c"OLLLLL\00"

define internal ptr @pointer(ptr %array, i64 %index) alwaysinline {
  %at = getelementptr i64, ptr %array, i64 %index
  %value = load ptr, ptr %at
  ret ptr %value
}

define internal i64 @word(ptr %array, i64 %index) alwaysinline {
  %at = getelementptr i64, ptr %array, i64 %index
  %value = load i64, ptr %at
  ret i64 %value
}

define internal ptr @bytes(ptr %args, i64 %index) alwaysinline {
  %object = call ptr @pointer(ptr %args, i64 %index)
  %data = call ptr @PyByteArray_AsString(ptr %object)
  ret ptr %data
}

define internal i64 @integer(ptr %args, i64 %index) alwaysinline {
  %object = call ptr @pointer(ptr %args, i64 %index)
  %value = call i64 @PyLong_AsLongLong(ptr %object)
  ret i64 %value
}

define internal i1 @raised() alwaysinline {
  %exception = call ptr @PyErr_Occurred()
  %is_set = icmp ne ptr %exception, null
  ret i1 %is_set
}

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

define internal i64 @run(ptr %args, i64 %request, i64 %a, i64 %b, i64 %c, i1 %is_long) noinline {
start:
  %owner = call ptr @pointer(ptr %args, i64 0)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  %owner.at = getelementptr i64, ptr %context, i64 $state_object
  store ptr %owner, ptr %owner.at
  %bad_argument = call i1 @raised()
  br i1 %bad_argument, label %refuse, label %decide
refuse:
  ret i64 $FAULT
decide:
  br i1 %is_long, label %release, label %enter
release:
  %saved = call ptr @PyEval_SaveThread()
  br label %enter
enter:
  %thread = phi ptr [null, %decide], [%saved, %release]
  %result = call i64 @f.enter(ptr %state, ptr %context, ptr %scratch,
                              i64 %request, i64 %a, i64 %b, i64 %c) noinline
  br i1 %is_long, label %reclaim, label %done
reclaim:
  call void @PyEval_RestoreThread(ptr %thread)
  br label %done
done:
  %failed = call i1 @raised()
  %outcome = select i1 %failed, i64 $FAULT, i64 %result
  ret i64 %outcome
}

define internal i64 @run_request(ptr %args, i1 %is_long) {
  %request = call i64 @integer(ptr %args, i64 2)
  %a = call i64 @integer(ptr %args, i64 3)
  %b = call i64 @integer(ptr %args, i64 4)
  %c = call i64 @integer(ptr %args, i64 5)
  %result = call i64 @run(ptr %args, i64 %request, i64 %a, i64 %b, i64 %c, i1 %is_long)
  ret i64 %result
}

define internal ptr @reply(i64 %result) {
  %failed = call i1 @raised()
  br i1 %failed, label %raise, label %give
raise:
  ret ptr null
give:
  %object = call ptr @PyLong_FromLongLong(i64 %result)
  ret ptr %object
}

define ptr @call(ptr %self, ptr %args, i64 %count) {
  %result = call i64 @run_request(ptr %args, i1 false)
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}

define ptr @play(ptr %self, ptr %args, i64 %count) {
  %result = call i64 @run_request(ptr %args, i1 true)
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}

define ptr @entrance(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @PyLong_FromLongLong(i64 ptrtoint (ptr @f.enter to i64))
  ret ptr %object
}

define ptr @change(ptr %self, ptr %args, i64 %count) {
  %owner = call ptr @pointer(ptr %args, i64 0)
  %size = call i64 @PyByteArray_Size(ptr %owner)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %backup = call ptr @pointer(ptr %context, i64 $backup_address)
  call void @llvm.memcpy.p0.p0.i64(ptr %backup, ptr %state, i64 %size, i1 false)
  %result = call i64 @run_request(ptr %args, i1 false)
  %is_fine = icmp eq i64 %result, 0
  br i1 %is_fine, label %done, label %restore
restore:
  call void @llvm.memcpy.p0.p0.i64(ptr %state, ptr %backup, i64 %size, i1 false)
  br label %done
done:
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}

define ptr @legal(ptr %self, ptr %args, i64 %count) {
start:
  %player = call i64 @integer(ptr %args, i64 2)
  %with_mistakes = call i64 @integer(ptr %args, i64 3)
  %result = call i64 @run(ptr %args, i64 $LIST, i64 %player, i64 0, i64 0, i1 false)
  %is_fine = icmp eq i64 %result, 0
  br i1 %is_fine, label %measure, label %fail
fail:
  %object = call ptr @reply(i64 %result)
  ret ptr %object
measure:
  %context = call ptr @bytes(ptr %args, i64 1)
  %right = call i64 @word(ptr %context, i64 $count)
  %wrong = call i64 @word(ptr %context, i64 $wrong_count)
  %has_no_right = icmp eq i64 %right, 0
  %is_asked_for = icmp ne i64 %with_mistakes, 0
  %takes_wrong = or i1 %has_no_right, %is_asked_for
  %extra = select i1 %takes_wrong, i64 %wrong, i64 0
  %length = add i64 %right, %extra
  %list = call ptr @PyList_New(i64 %length)
  %has_no_memory = icmp eq ptr %list, null
  br i1 %has_no_memory, label %done, label %test
test:
  %index = phi i64 [0, %measure], [%next, %copy]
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
