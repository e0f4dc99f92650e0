; What the other files here need of Python's C API. It is appended to every module.
; In all of them, a name after a dollar sign is a constant or a cell of runtime/.

declare ptr @PyByteArray_AsString(ptr)
declare i64 @PyByteArray_Size(ptr)
declare i64 @PyLong_AsLongLong(ptr)
declare ptr @PyNumber_Index(ptr)
declare ptr @PyLong_FromLongLong(i64)
declare ptr @PyBool_FromLong(i64)
declare ptr @PyList_New(i64)
declare i32 @PyList_SetItem(ptr, i64, ptr)
declare ptr @PyTuple_Pack(i64, ...)
declare ptr @PyMethod_New(ptr, ptr)
declare ptr @PyObject_GetAttr(ptr, ptr)
declare ptr @PyObject_CallFunction(ptr, ptr, ...)
declare ptr @PyObject_Vectorcall(ptr, ptr, i64, ptr)
declare ptr @PyErr_Occurred()
declare void @PyErr_Clear()
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)
declare i32 @PyGILState_Ensure()
declare void @PyGILState_Release(i32)
declare void @Py_IncRef(ptr)
declare void @Py_DecRef(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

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

; The result as an int, or else the exception that is set.
define internal ptr @reply(i64 %result) {
  %failed = call i1 @raised()
  br i1 %failed, label %raise, label %give
raise:
  ret ptr null
give:
  %object = call ptr @PyLong_FromLongLong(i64 %result)
  ret ptr %object
}
