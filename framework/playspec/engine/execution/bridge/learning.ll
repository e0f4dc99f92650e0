; The boundary of runtime/learning, and all that it does in floating point.
;
; learn takes (state, context, ledger, request, a, b), where the first three are bytearrays, and
; gives the result of @f.enter. It releases the GIL. The ledger goes where a game has its scratch.
; entrance takes nothing, and gives the address at which the search calls @f.enter.

%sums = type <$HIDDEN x float>
declare %sums @llvm.fmuladd.v${HIDDEN}f32(%sums, %sums, %sums)
declare float @llvm.vector.reduce.fadd.v${HIDDEN}f32(float, %sums)
declare i64 @llvm.fptosi.sat.i64.f32(float)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define internal i64 @f.host(ptr %state, ptr %context, ptr %ledger,
                            i64 %request, i64 %a, i64 %b, i64 %c) alwaysinline {
  %game = call ptr @pointer(ptr %ledger, i64 $workspace_entrance)
  %scratch = call ptr @pointer(ptr %context, i64 $scratch_address)
  %result = call i64 %game(ptr %state, ptr %context, ptr %scratch,
                           i64 %request, i64 %a, i64 %b, i64 %c)
  ret i64 %result
}

define internal { i64, float } @entry(ptr %ledger, i64 %index) alwaysinline {
  %first = call i64 @word(ptr %ledger, i64 $workspace_entries_at)
  %entries = getelementptr i64, ptr %ledger, i64 %first
  %entry = getelementptr [2 x i64], ptr %entries, i64 %index
  %column = call i64 @word(ptr %entry, i64 0)
  %fixed = call i64 @word(ptr %entry, i64 1)
  %large = sitofp i64 %fixed to float
  %amount = fdiv float %large, $ONE.0
  %half = insertvalue { i64, float } poison, i64 %column, 0
  %both = insertvalue { i64, float } %half, float %amount, 1
  ret { i64, float } %both
}

; The sums at `to` become those at `from`, plus each entry's amount times its row of the weights.
define internal i64 @f.add_up(ptr %state, ptr %context, ptr %ledger,
                              i64 %address, i64 %from, i64 %to) {
start:
  %weights = inttoptr i64 %address to ptr
  %source = getelementptr i64, ptr %ledger, i64 %from
  %target = getelementptr i64, ptr %ledger, i64 %to
  %first = call i64 @word(ptr %ledger, i64 $workspace_kept)
  %end = call i64 @word(ptr %ledger, i64 $workspace_length)
  %opening = load %sums, ptr %source, align 4
  br label %test
test:
  %index = phi i64 [%first, %start], [%next, %add]
  %sum = phi %sums [%opening, %start], [%more, %add]
  %is_done = icmp sge i64 %index, %end
  br i1 %is_done, label %done, label %add
add:
  %entry = call { i64, float } @entry(ptr %ledger, i64 %index)
  %column = extractvalue { i64, float } %entry, 0
  %amount = extractvalue { i64, float } %entry, 1
  %one = insertelement %sums poison, float %amount, i32 0
  %each = shufflevector %sums %one, %sums poison, <$HIDDEN x i32> zeroinitializer
  %at = getelementptr [$HIDDEN x float], ptr %weights, i64 %column
  %row = load %sums, ptr %at, align 4
  %more = call %sums @llvm.fmuladd.v${HIDDEN}f32(%sums %row, %sums %each, %sums %sum)
  %next = add i64 %index, 1
  br label %test
done:
  store %sums %sum, ptr %target, align 4
  ret i64 0
}

; The first sum, plus the second times the third, plus the others that are positive by the head.
define internal i64 @f.respond(ptr %state, ptr %context, ptr %ledger, i64 %from) {
  %source = getelementptr i64, ptr %ledger, i64 %from
  %head = call ptr @pointer(ptr %ledger, i64 $workspace_head)
  %sum = load %sums, ptr %source, align 4
  %weight = load %sums, ptr %head, align 4
  %is_on = fcmp ogt %sums %sum, zeroinitializer
  %units = select <$HIDDEN x i1> %is_on, %sums %sum, %sums zeroinitializer
  %terms = fmul %sums %units, %weight
  %plain = extractelement %sums %sum, i32 0
  %timed = extractelement %sums %sum, i32 1
  %clock = extractelement %sums %units, i32 2
  %is_sane = fcmp olt float %clock, $LONGEST_LEFT.0
  %left = select i1 %is_sane, float %clock, float $LONGEST_LEFT.0
  %later = fmul float %timed, %left
  %linear = fadd float %plain, %later
  %total = call reassoc float @llvm.vector.reduce.fadd.v${HIDDEN}f32(float %linear, %sums %terms)
  %scaled = fmul float %total, $UNIT.0
  %value = call i64 @llvm.fptosi.sat.i64.f32(float %scaled)
  ret i64 %value
}

; The entries as a dense row of floats.
define internal i64 @f.write_row(ptr %state, ptr %context, ptr %ledger, i64 %address) {
start:
  %row = inttoptr i64 %address to ptr
  %width = call i64 @word(ptr %ledger, i64 $workspace_width)
  %bytes = mul i64 %width, 4
  call void @llvm.memset.p0.i64(ptr %row, i8 0, i64 %bytes, i1 false)
  %first = call i64 @word(ptr %ledger, i64 $workspace_kept)
  %end = call i64 @word(ptr %ledger, i64 $workspace_length)
  br label %test
test:
  %index = phi i64 [%first, %start], [%next, %add]
  %is_done = icmp sge i64 %index, %end
  br i1 %is_done, label %done, label %add
add:
  %entry = call { i64, float } @entry(ptr %ledger, i64 %index)
  %column = extractvalue { i64, float } %entry, 0
  %amount = extractvalue { i64, float } %entry, 1
  %at = getelementptr float, ptr %row, i64 %column
  %old = load float, ptr %at
  %new = fadd float %old, %amount
  store float %new, ptr %at
  %next = add i64 %index, 1
  br label %test
done:
  ret i64 0
}

define internal i64 @f.fill_bytes(ptr %state, ptr %context, ptr %ledger,
                                  i64 %address, i64 %value, i64 %count) alwaysinline {
  %target = inttoptr i64 %address to ptr
  %byte = trunc i64 %value to i8
  call void @llvm.memset.p0.i64(ptr %target, i8 %byte, i64 %count, i1 false)
  ret i64 0
}

define ptr @learn(ptr %self, ptr %args, i64 %count) {
  %owner = call ptr @pointer(ptr %args, i64 0)
  %state = call ptr @bytes(ptr %args, i64 0)
  %context = call ptr @bytes(ptr %args, i64 1)
  %ledger = call ptr @bytes(ptr %args, i64 2)
  %request = call i64 @integer(ptr %args, i64 3)
  %a = call i64 @integer(ptr %args, i64 4)
  %b = call i64 @integer(ptr %args, i64 5)
  call void @set_pointer(ptr %context, i64 $state_object, ptr %owner)
  %thread = call ptr @PyEval_SaveThread()
  %result = call i64 @f.enter(ptr %state, ptr %context, ptr %ledger, i64 %request, i64 %a, i64 %b)
  call void @PyEval_RestoreThread(ptr %thread)
  %object = call ptr @reply(i64 %result)
  ret ptr %object
}

define ptr @entrance(ptr %self, ptr %args, i64 %count) {
  %object = call ptr @PyLong_FromLongLong(i64 ptrtoint (ptr @f.enter to i64))
  ret ptr %object
}
