; ModuleID = '<stdin>'
source_filename = "-"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@matmul.a_tile = internal unnamed_addr addrspace(3) global [16 x [16 x <4 x float>]] undef, align 16, !dbg !0
@matmul.b_tile = internal unnamed_addr addrspace(3) global [16 x [16 x <4 x float>]] undef, align 16, !dbg !22
@reduce.partial = internal unnamed_addr addrspace(3) global [256 x float] undef, align 4, !dbg !38
@transpose.tile = internal unnamed_addr addrspace(3) global [32 x [32 x float]] undef, align 4, !dbg !60

; Function Attrs: convergent nofree norecurse nounwind
define protected amdgpu_kernel void @matmul(ptr addrspace(1) noalias noundef readonly align 16 captures(none) %a, ptr addrspace(1) noalias noundef readonly align 16 captures(none) %b, ptr addrspace(1) noalias noundef writeonly align 16 captures(none) %c, i32 noundef %size) local_unnamed_addr #0 !dbg !115 !kernel_arg_addr_space !121 !kernel_arg_access_qual !122 !kernel_arg_type !123 !kernel_arg_base_type !124 !kernel_arg_type_qual !125 !reqd_work_group_size !126 {
entry:
    #dbg_value(ptr addrspace(1) %a, !117, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !127)
    #dbg_value(ptr addrspace(1) %b, !118, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !127)
    #dbg_value(ptr addrspace(1) %c, !119, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !127)
    #dbg_value(i32 %size, !120, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !127)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !128), !dbg !131
  tail call void @llvm.experimental.noalias.scope.decl(metadata !132), !dbg !131
  tail call void @llvm.experimental.noalias.scope.decl(metadata !134), !dbg !131
    #dbg_value(ptr addrspace(1) %a, !82, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_value(ptr addrspace(1) %b, !83, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_value(ptr addrspace(1) %c, !84, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_value(i32 %size, !85, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !138
    #dbg_value(i32 %0, !86, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
  %1 = tail call i32 @llvm.amdgcn.workitem.id.y(), !dbg !139
    #dbg_value(i32 %1, !87, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !140
  %mul.i = shl i32 %2, 4, !dbg !141
    #dbg_value(i32 %mul.i, !88, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.y(), !dbg !142
  %mul1.i = shl i32 %3, 4, !dbg !143
    #dbg_value(i32 %mul1.i, !89, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
  %div96.i = lshr i32 %size, 2, !dbg !144
    #dbg_value(i32 %div96.i, !90, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_declare(ptr addrspace(5) poison, !91, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !145)
    #dbg_value(i32 0, !93, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !146)
  %cmp.i7.not = icmp eq i32 %size, 0, !dbg !147
  br i1 %cmp.i7.not, label %entry.for.cond49.i.preheader_crit_edge, label %for.body.i.lr.ph, !dbg !148

entry.for.cond49.i.preheader_crit_edge:           ; preds = %entry
  %.pre = add i32 %mul.i, %0
  br label %for.cond49.i.preheader, !dbg !148

for.body.i.lr.ph:                                 ; preds = %entry
  %add3.i = add i32 %mul1.i, %0
  %arrayidx6.i = getelementptr inbounds nuw [16 x <4 x float>], ptr addrspace(3) @matmul.a_tile, i32 %1
  %arrayidx8.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) %arrayidx6.i, i32 %0
  %add11.i = add i32 %mul.i, %0
  %arrayidx16.i = getelementptr inbounds nuw [16 x <4 x float>], ptr addrspace(3) @matmul.b_tile, i32 %1
  %arrayidx18.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) %arrayidx16.i, i32 %0
  %invariant.gep = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @matmul.a_tile, i32 %1
  %invariant.gep3 = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @matmul.b_tile, i32 %0
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 256
  %gep4.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 256
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 512
  %gep4.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 512
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 768
  %gep4.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 768
  %gep.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1024
  %gep4.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 1024
  %gep.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1280
  %gep4.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 1280
  %gep.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1536
  %gep4.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 1536
  %gep.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1792
  %gep4.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 1792
  %gep.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2048
  %gep4.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 2048
  %gep.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2304
  %gep4.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 2304
  %gep.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2560
  %gep4.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 2560
  %gep.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2816
  %gep4.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 2816
  %gep.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3072
  %gep4.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 3072
  %gep.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3328
  %gep4.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 3328
  %gep.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3584
  %gep4.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 3584
  %gep.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3840
  %gep4.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep3, i32 3840
  br label %for.body.i, !dbg !148

for.cond49.i.preheader.loopexit:                  ; preds = %for.body.i
  %4 = bitcast <16 x float> %115 to <4 x i128>
  br label %for.cond49.i.preheader

for.cond49.i.preheader:                           ; preds = %for.cond49.i.preheader.loopexit, %entry.for.cond49.i.preheader_crit_edge
  %add59.i.pre-phi = phi i32 [ %.pre, %entry.for.cond49.i.preheader_crit_edge ], [ %add11.i, %for.cond49.i.preheader.loopexit ]
  %promotealloca.lcssa = phi <4 x i128> [ zeroinitializer, %entry.for.cond49.i.preheader_crit_edge ], [ %4, %for.cond49.i.preheader.loopexit ]
  %add55.i = add i32 %mul1.i, %1
  %mul56.i = shl i32 %add55.i, 2
    #dbg_value(i32 0, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
    #dbg_value(i32 0, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
  %5 = extractelement <4 x i128> %promotealloca.lcssa, i64 0, !dbg !150
  %mul58.i = mul i32 %mul56.i, %div96.i, !dbg !152
  %add60.i = add i32 %add59.i.pre-phi, %mul58.i, !dbg !153
  %idxprom61.i = zext i32 %add60.i to i64, !dbg !154
  %arrayidx62.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %c, i64 %idxprom61.i, !dbg !154
  store i128 %5, ptr addrspace(1) %arrayidx62.i, align 16, !dbg !155, !tbaa !156, !alias.scope !134, !noalias !157
    #dbg_value(i32 1, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
  %6 = extractelement <4 x i128> %promotealloca.lcssa, i64 1, !dbg !150
  %add57.i.1 = or disjoint i32 %mul56.i, 1, !dbg !158
  %mul58.i.1 = mul i32 %add57.i.1, %div96.i, !dbg !152
  %add60.i.1 = add i32 %add59.i.pre-phi, %mul58.i.1, !dbg !153
  %idxprom61.i.1 = zext i32 %add60.i.1 to i64, !dbg !154
  %arrayidx62.i.1 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %c, i64 %idxprom61.i.1, !dbg !154
  store i128 %6, ptr addrspace(1) %arrayidx62.i.1, align 16, !dbg !155, !tbaa !156, !alias.scope !134, !noalias !157
    #dbg_value(i32 2, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
  %7 = extractelement <4 x i128> %promotealloca.lcssa, i64 2, !dbg !150
  %add57.i.2 = or disjoint i32 %mul56.i, 2, !dbg !158
  %mul58.i.2 = mul i32 %add57.i.2, %div96.i, !dbg !152
  %add60.i.2 = add i32 %add59.i.pre-phi, %mul58.i.2, !dbg !153
  %idxprom61.i.2 = zext i32 %add60.i.2 to i64, !dbg !154
  %arrayidx62.i.2 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %c, i64 %idxprom61.i.2, !dbg !154
  store i128 %7, ptr addrspace(1) %arrayidx62.i.2, align 16, !dbg !155, !tbaa !156, !alias.scope !134, !noalias !157
    #dbg_value(i32 3, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
  %8 = extractelement <4 x i128> %promotealloca.lcssa, i64 3, !dbg !150
  %add57.i.3 = or disjoint i32 %mul56.i, 3, !dbg !158
  %mul58.i.3 = mul i32 %add57.i.3, %div96.i, !dbg !152
  %add60.i.3 = add i32 %add59.i.pre-phi, %mul58.i.3, !dbg !153
  %idxprom61.i.3 = zext i32 %add60.i.3 to i64, !dbg !154
  %arrayidx62.i.3 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %c, i64 %idxprom61.i.3, !dbg !154
  store i128 %8, ptr addrspace(1) %arrayidx62.i.3, align 16, !dbg !155, !tbaa !156, !alias.scope !134, !noalias !157
    #dbg_value(i32 4, !103, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !149)
  ret void, !dbg !159

for.body.i:                                       ; preds = %for.body.i, %for.body.i.lr.ph
  %start.0.i9 = phi i32 [ 0, %for.body.i.lr.ph ], [ %add46.i, %for.body.i ]
  %promotealloca8 = phi <4 x float> [ zeroinitializer, %for.body.i.lr.ph ], [ %113, %for.body.i ]
  %9 = phi <16 x float> [ zeroinitializer, %for.body.i.lr.ph ], [ %115, %for.body.i ]
    #dbg_value(i32 %start.0.i9, !93, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !146)
  %add.i = add i32 %start.0.i9, %1, !dbg !160
  %mul2.i = mul i32 %add.i, %div96.i, !dbg !161
  %add4.i = add i32 %add3.i, %mul2.i, !dbg !162
  %idxprom.i = zext i32 %add4.i to i64, !dbg !163
  %arrayidx.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %a, i64 %idxprom.i, !dbg !163
  %10 = load <4 x float>, ptr addrspace(1) %arrayidx.i, align 16, !dbg !163, !tbaa !156, !alias.scope !128, !noalias !164, !amdgpu.noclobber !165
  store <4 x float> %10, ptr addrspace(3) %arrayidx8.i, align 16, !dbg !166, !tbaa !156, !noalias !167
  %add12.i = add i32 %add11.i, %mul2.i, !dbg !168
  %idxprom13.i = zext i32 %add12.i to i64, !dbg !169
  %arrayidx14.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %b, i64 %idxprom13.i, !dbg !169
  %11 = load <4 x float>, ptr addrspace(1) %arrayidx14.i, align 16, !dbg !169, !tbaa !156, !alias.scope !132, !noalias !170, !amdgpu.noclobber !165
  store <4 x float> %11, ptr addrspace(3) %arrayidx18.i, align 16, !dbg !171, !tbaa !156, !noalias !167
  fence syncscope("workgroup") release, !dbg !172, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !172, !noalias !167
  fence syncscope("workgroup") acquire, !dbg !172, !mmra !173
    #dbg_value(i32 0, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
    #dbg_value(i32 0, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
    #dbg_value(i32 0, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %12 = load <4 x float>, ptr addrspace(3) %invariant.gep, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %12, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %13 = load <4 x float>, ptr addrspace(3) %invariant.gep3, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %13, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i = shufflevector <4 x float> %12, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %14 = shufflevector <16 x float> %9, <16 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !179
  %15 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i, <4 x float> %13, <4 x float> %14), !dbg !179
  %splat.splat34.i = shufflevector <4 x float> %12, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %16 = shufflevector <16 x float> %9, <16 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>, !dbg !181
  %17 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i, <4 x float> %13, <4 x float> %16), !dbg !181
  %splat.splat38.i = shufflevector <4 x float> %12, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %18 = shufflevector <16 x float> %9, <16 x float> poison, <4 x i32> <i32 8, i32 9, i32 10, i32 11>, !dbg !183
  %19 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i, <4 x float> %13, <4 x float> %18), !dbg !183
  %splat.splat42.i = shufflevector <4 x float> %12, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %20 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i, <4 x float> %13, <4 x float> %promotealloca8), !dbg !185
    #dbg_value(i32 1, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %21 = load <4 x float>, ptr addrspace(3) %gep.1, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %21, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %22 = load <4 x float>, ptr addrspace(3) %gep4.1, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %22, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.1 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %23 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.1, <4 x float> %22, <4 x float> %15), !dbg !179
  %splat.splat34.i.1 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %24 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.1, <4 x float> %22, <4 x float> %17), !dbg !181
  %splat.splat38.i.1 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %25 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.1, <4 x float> %22, <4 x float> %19), !dbg !183
  %splat.splat42.i.1 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %26 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.1, <4 x float> %22, <4 x float> %20), !dbg !185
    #dbg_value(i32 2, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %27 = load <4 x float>, ptr addrspace(3) %gep.2, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %27, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %28 = load <4 x float>, ptr addrspace(3) %gep4.2, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %28, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.2 = shufflevector <4 x float> %27, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %29 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.2, <4 x float> %28, <4 x float> %23), !dbg !179
  %splat.splat34.i.2 = shufflevector <4 x float> %27, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %30 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.2, <4 x float> %28, <4 x float> %24), !dbg !181
  %splat.splat38.i.2 = shufflevector <4 x float> %27, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %31 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.2, <4 x float> %28, <4 x float> %25), !dbg !183
  %splat.splat42.i.2 = shufflevector <4 x float> %27, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %32 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.2, <4 x float> %28, <4 x float> %26), !dbg !185
    #dbg_value(i32 3, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %33 = load <4 x float>, ptr addrspace(3) %gep.3, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %33, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %34 = load <4 x float>, ptr addrspace(3) %gep4.3, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %34, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.3 = shufflevector <4 x float> %33, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %35 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.3, <4 x float> %34, <4 x float> %29), !dbg !179
  %splat.splat34.i.3 = shufflevector <4 x float> %33, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %36 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.3, <4 x float> %34, <4 x float> %30), !dbg !181
  %splat.splat38.i.3 = shufflevector <4 x float> %33, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %37 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.3, <4 x float> %34, <4 x float> %31), !dbg !183
  %splat.splat42.i.3 = shufflevector <4 x float> %33, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %38 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.3, <4 x float> %34, <4 x float> %32), !dbg !185
    #dbg_value(i32 4, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %39 = load <4 x float>, ptr addrspace(3) %gep.4, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %39, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %40 = load <4 x float>, ptr addrspace(3) %gep4.4, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %40, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.4 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %41 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.4, <4 x float> %40, <4 x float> %35), !dbg !179
  %splat.splat34.i.4 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %42 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.4, <4 x float> %40, <4 x float> %36), !dbg !181
  %splat.splat38.i.4 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %43 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.4, <4 x float> %40, <4 x float> %37), !dbg !183
  %splat.splat42.i.4 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %44 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.4, <4 x float> %40, <4 x float> %38), !dbg !185
    #dbg_value(i32 5, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %45 = load <4 x float>, ptr addrspace(3) %gep.5, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %45, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %46 = load <4 x float>, ptr addrspace(3) %gep4.5, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %46, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.5 = shufflevector <4 x float> %45, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %47 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.5, <4 x float> %46, <4 x float> %41), !dbg !179
  %splat.splat34.i.5 = shufflevector <4 x float> %45, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %48 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.5, <4 x float> %46, <4 x float> %42), !dbg !181
  %splat.splat38.i.5 = shufflevector <4 x float> %45, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %49 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.5, <4 x float> %46, <4 x float> %43), !dbg !183
  %splat.splat42.i.5 = shufflevector <4 x float> %45, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %50 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.5, <4 x float> %46, <4 x float> %44), !dbg !185
    #dbg_value(i32 6, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %51 = load <4 x float>, ptr addrspace(3) %gep.6, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %51, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %52 = load <4 x float>, ptr addrspace(3) %gep4.6, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %52, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.6 = shufflevector <4 x float> %51, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %53 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.6, <4 x float> %52, <4 x float> %47), !dbg !179
  %splat.splat34.i.6 = shufflevector <4 x float> %51, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %54 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.6, <4 x float> %52, <4 x float> %48), !dbg !181
  %splat.splat38.i.6 = shufflevector <4 x float> %51, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %55 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.6, <4 x float> %52, <4 x float> %49), !dbg !183
  %splat.splat42.i.6 = shufflevector <4 x float> %51, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %56 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.6, <4 x float> %52, <4 x float> %50), !dbg !185
    #dbg_value(i32 7, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %57 = load <4 x float>, ptr addrspace(3) %gep.7, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %57, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %58 = load <4 x float>, ptr addrspace(3) %gep4.7, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %58, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.7 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %59 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.7, <4 x float> %58, <4 x float> %53), !dbg !179
  %splat.splat34.i.7 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %60 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.7, <4 x float> %58, <4 x float> %54), !dbg !181
  %splat.splat38.i.7 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %61 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.7, <4 x float> %58, <4 x float> %55), !dbg !183
  %splat.splat42.i.7 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %62 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.7, <4 x float> %58, <4 x float> %56), !dbg !185
    #dbg_value(i32 8, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %63 = load <4 x float>, ptr addrspace(3) %gep.8, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %63, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %64 = load <4 x float>, ptr addrspace(3) %gep4.8, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %64, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.8 = shufflevector <4 x float> %63, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %65 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.8, <4 x float> %64, <4 x float> %59), !dbg !179
  %splat.splat34.i.8 = shufflevector <4 x float> %63, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %66 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.8, <4 x float> %64, <4 x float> %60), !dbg !181
  %splat.splat38.i.8 = shufflevector <4 x float> %63, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %67 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.8, <4 x float> %64, <4 x float> %61), !dbg !183
  %splat.splat42.i.8 = shufflevector <4 x float> %63, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %68 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.8, <4 x float> %64, <4 x float> %62), !dbg !185
    #dbg_value(i32 9, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %69 = load <4 x float>, ptr addrspace(3) %gep.9, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %69, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %70 = load <4 x float>, ptr addrspace(3) %gep4.9, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %70, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.9 = shufflevector <4 x float> %69, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %71 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.9, <4 x float> %70, <4 x float> %65), !dbg !179
  %splat.splat34.i.9 = shufflevector <4 x float> %69, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %72 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.9, <4 x float> %70, <4 x float> %66), !dbg !181
  %splat.splat38.i.9 = shufflevector <4 x float> %69, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %73 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.9, <4 x float> %70, <4 x float> %67), !dbg !183
  %splat.splat42.i.9 = shufflevector <4 x float> %69, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %74 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.9, <4 x float> %70, <4 x float> %68), !dbg !185
    #dbg_value(i32 10, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %75 = load <4 x float>, ptr addrspace(3) %gep.10, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %75, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %76 = load <4 x float>, ptr addrspace(3) %gep4.10, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %76, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.10 = shufflevector <4 x float> %75, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %77 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.10, <4 x float> %76, <4 x float> %71), !dbg !179
  %splat.splat34.i.10 = shufflevector <4 x float> %75, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %78 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.10, <4 x float> %76, <4 x float> %72), !dbg !181
  %splat.splat38.i.10 = shufflevector <4 x float> %75, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %79 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.10, <4 x float> %76, <4 x float> %73), !dbg !183
  %splat.splat42.i.10 = shufflevector <4 x float> %75, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %80 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.10, <4 x float> %76, <4 x float> %74), !dbg !185
    #dbg_value(i32 11, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %81 = load <4 x float>, ptr addrspace(3) %gep.11, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %81, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %82 = load <4 x float>, ptr addrspace(3) %gep4.11, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %82, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.11 = shufflevector <4 x float> %81, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %83 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.11, <4 x float> %82, <4 x float> %77), !dbg !179
  %splat.splat34.i.11 = shufflevector <4 x float> %81, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %84 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.11, <4 x float> %82, <4 x float> %78), !dbg !181
  %splat.splat38.i.11 = shufflevector <4 x float> %81, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %85 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.11, <4 x float> %82, <4 x float> %79), !dbg !183
  %splat.splat42.i.11 = shufflevector <4 x float> %81, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %86 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.11, <4 x float> %82, <4 x float> %80), !dbg !185
    #dbg_value(i32 12, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %87 = load <4 x float>, ptr addrspace(3) %gep.12, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %87, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %88 = load <4 x float>, ptr addrspace(3) %gep4.12, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %88, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.12 = shufflevector <4 x float> %87, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %89 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.12, <4 x float> %88, <4 x float> %83), !dbg !179
  %splat.splat34.i.12 = shufflevector <4 x float> %87, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %90 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.12, <4 x float> %88, <4 x float> %84), !dbg !181
  %splat.splat38.i.12 = shufflevector <4 x float> %87, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %91 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.12, <4 x float> %88, <4 x float> %85), !dbg !183
  %splat.splat42.i.12 = shufflevector <4 x float> %87, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %92 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.12, <4 x float> %88, <4 x float> %86), !dbg !185
    #dbg_value(i32 13, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %93 = load <4 x float>, ptr addrspace(3) %gep.13, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %93, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %94 = load <4 x float>, ptr addrspace(3) %gep4.13, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %94, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.13 = shufflevector <4 x float> %93, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %95 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.13, <4 x float> %94, <4 x float> %89), !dbg !179
  %splat.splat34.i.13 = shufflevector <4 x float> %93, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %96 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.13, <4 x float> %94, <4 x float> %90), !dbg !181
  %splat.splat38.i.13 = shufflevector <4 x float> %93, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %97 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.13, <4 x float> %94, <4 x float> %91), !dbg !183
  %splat.splat42.i.13 = shufflevector <4 x float> %93, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %98 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.13, <4 x float> %94, <4 x float> %92), !dbg !185
    #dbg_value(i32 14, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %99 = load <4 x float>, ptr addrspace(3) %gep.14, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %99, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %100 = load <4 x float>, ptr addrspace(3) %gep4.14, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %100, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.14 = shufflevector <4 x float> %99, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %101 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.14, <4 x float> %100, <4 x float> %95), !dbg !179
  %splat.splat34.i.14 = shufflevector <4 x float> %99, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %102 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.14, <4 x float> %100, <4 x float> %96), !dbg !181
  %splat.splat38.i.14 = shufflevector <4 x float> %99, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %103 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.14, <4 x float> %100, <4 x float> %97), !dbg !183
  %splat.splat42.i.14 = shufflevector <4 x float> %99, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %104 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.14, <4 x float> %100, <4 x float> %98), !dbg !185
    #dbg_value(i32 15, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  %105 = load <4 x float>, ptr addrspace(3) %gep.15, align 16, !dbg !175, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %105, !99, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %106 = load <4 x float>, ptr addrspace(3) %gep4.15, align 16, !dbg !177, !tbaa !156, !noalias !167
    #dbg_value(<4 x float> %106, !102, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !176)
  %splat.splat.i.15 = shufflevector <4 x float> %105, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !178
  %107 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat.i.15, <4 x float> %106, <4 x float> %101), !dbg !179
  %splat.splat34.i.15 = shufflevector <4 x float> %105, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, !dbg !180
  %108 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat34.i.15, <4 x float> %106, <4 x float> %102), !dbg !181
  %109 = shufflevector <4 x float> %107, <4 x float> %108, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !181
  %splat.splat38.i.15 = shufflevector <4 x float> %105, <4 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>, !dbg !182
  %110 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat38.i.15, <4 x float> %106, <4 x float> %103), !dbg !183
  %111 = shufflevector <4 x float> %110, <4 x float> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %112 = shufflevector <16 x float> %109, <16 x float> %111, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 16, i32 17, i32 18, i32 19, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !183
  %splat.splat42.i.15 = shufflevector <4 x float> %105, <4 x float> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>, !dbg !184
  %113 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %splat.splat42.i.15, <4 x float> %106, <4 x float> %104), !dbg !185
  %114 = shufflevector <4 x float> %113, <4 x float> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %115 = shufflevector <16 x float> %112, <16 x float> %114, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 16, i32 17, i32 18, i32 19>, !dbg !185
    #dbg_value(i32 16, !95, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !174)
  fence syncscope("workgroup") release, !dbg !186, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !186, !noalias !167
  fence syncscope("workgroup") acquire, !dbg !186, !mmra !173
  %add46.i = add i32 %start.0.i9, 16, !dbg !187
    #dbg_value(i32 %add46.i, !93, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !146)
  %cmp.i = icmp ult i32 %add46.i, %size, !dbg !147
  br i1 %cmp.i, label %for.body.i, label %for.cond49.i.preheader.loopexit, !dbg !148, !llvm.loop !188
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
define protected amdgpu_kernel void @nearest(ptr addrspace(1) noalias noundef readonly align 16 captures(none) %points, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %radius, i32 noundef %count) local_unnamed_addr #1 !dbg !190 !kernel_arg_addr_space !198 !kernel_arg_access_qual !199 !kernel_arg_type !200 !kernel_arg_base_type !201 !kernel_arg_type_qual !202 !reqd_work_group_size !203 {
entry:
    #dbg_value(ptr addrspace(1) %points, !195, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
    #dbg_value(ptr addrspace(1) %radius, !196, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
    #dbg_value(i32 %count, !197, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !205), !dbg !208
  tail call void @llvm.experimental.noalias.scope.decl(metadata !209), !dbg !208
    #dbg_value(ptr addrspace(1) %points, !211, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(ptr addrspace(1) %radius, !214, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %count, !215, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %0 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !235
  %mul.i = shl i32 %0, 8, !dbg !236
  %1 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !237
  %add.i = add i32 %mul.i, %1, !dbg !238
    #dbg_value(i32 %add.i, !216, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %idxprom.i = zext i32 %add.i to i64, !dbg !239
  %arrayidx.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %points, i64 %idxprom.i, !dbg !239
  %2 = load <4 x float>, ptr addrspace(1) %arrayidx.i, align 16, !dbg !239, !tbaa !156, !alias.scope !205, !noalias !209, !amdgpu.noclobber !165
    #dbg_value(<4 x float> %2, !217, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_declare(ptr addrspace(5) poison, !218, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !240)
    #dbg_value(float 0x7FF0000000000000, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 0, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(float 0x7FF0000000000000, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 0, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 0, !225, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !241)
  %cmp4.i10.not = icmp eq i32 %count, 0, !dbg !242
  br i1 %cmp4.i10.not, label %__clang_ocl_kern_imp_nearest.exit, label %for.body6.i, !dbg !243

for.body6.i:                                      ; preds = %cleanup.i, %entry
  %limit.0.i14 = phi float [ %limit.2.i, %cleanup.i ], [ 0x7FF0000000000000, %entry ]
  %worst.0.i13 = phi i32 [ %worst.2.i, %cleanup.i ], [ 0, %entry ]
  %other.0.i12 = phi i32 [ %inc38.i, %cleanup.i ], [ 0, %entry ]
  %promotealloca311 = phi <32 x float> [ %promotealloca, %cleanup.i ], [ splat (float 0x7FF0000000000000), %entry ]
    #dbg_value(float %limit.0.i14, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %worst.0.i13, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %other.0.i12, !225, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !241)
  %idxprom7.i = zext i32 %other.0.i12 to i64, !dbg !244
  %arrayidx8.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %points, i64 %idxprom7.i, !dbg !244
  %3 = load <4 x float>, ptr addrspace(1) %arrayidx8.i, align 16, !dbg !244, !tbaa !156, !alias.scope !205, !noalias !209, !amdgpu.noclobber !165
  %sub.i = fsub <4 x float> %3, %2, !dbg !245
    #dbg_value(<4 x float> %sub.i, !227, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !246)
  %4 = extractelement <4 x float> %sub.i, i64 0, !dbg !247
  %5 = extractelement <4 x float> %sub.i, i64 1, !dbg !248
  %mul10.i = fmul float %5, %5, !dbg !249
  %6 = tail call float @llvm.fmuladd.f32(float %4, float %4, float %mul10.i), !dbg !250
  %7 = extractelement <4 x float> %sub.i, i64 2, !dbg !251
  %8 = tail call float @llvm.fmuladd.f32(float %7, float %7, float %6), !dbg !252
    #dbg_value(float %8, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !246)
  %cmp12.i = icmp ne i32 %other.0.i12, %add.i, !dbg !253
  %cmp13.i = fcmp ult float %8, %limit.0.i14
  %or.cond.i = select i1 %cmp12.i, i1 %cmp13.i, i1 false, !dbg !255
  br i1 %or.cond.i, label %if.end.i, label %cleanup.i, !dbg !255

if.end.i:                                         ; preds = %for.body6.i
    #dbg_value(float %8, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %9 = insertelement <32 x float> %promotealloca311, float %8, i32 %worst.0.i13, !dbg !256
    #dbg_value(i32 0, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
    #dbg_value(float %8, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %worst.0.i13, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 0, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
    #dbg_value(float %8, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %worst.0.i13, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %10 = extractelement <32 x float> %9, i64 0, !dbg !258
  %cmp23.i = fcmp ogt float %10, %8, !dbg !261
  %cond.i = select i1 %cmp23.i, i32 0, i32 %worst.0.i13, !dbg !258
    #dbg_value(i32 %cond.i, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i = select i1 %cmp23.i, float %10, float %8, !dbg !262
    #dbg_value(float %.limit.1.i, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 1, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %11 = extractelement <32 x float> %9, i64 1, !dbg !258
  %cmp23.i.1 = fcmp ogt float %11, %.limit.1.i, !dbg !261
  %cond.i.1 = select i1 %cmp23.i.1, i32 1, i32 %cond.i, !dbg !258
    #dbg_value(i32 %cond.i.1, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.1 = select i1 %cmp23.i.1, float %11, float %.limit.1.i, !dbg !262
    #dbg_value(float %.limit.1.i.1, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 2, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %12 = extractelement <32 x float> %9, i64 2, !dbg !258
  %cmp23.i.2 = fcmp ogt float %12, %.limit.1.i.1, !dbg !261
  %cond.i.2 = select i1 %cmp23.i.2, i32 2, i32 %cond.i.1, !dbg !258
    #dbg_value(i32 %cond.i.2, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.2 = select i1 %cmp23.i.2, float %12, float %.limit.1.i.1, !dbg !262
    #dbg_value(float %.limit.1.i.2, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 3, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %13 = extractelement <32 x float> %9, i64 3, !dbg !258
  %cmp23.i.3 = fcmp ogt float %13, %.limit.1.i.2, !dbg !261
  %cond.i.3 = select i1 %cmp23.i.3, i32 3, i32 %cond.i.2, !dbg !258
    #dbg_value(i32 %cond.i.3, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.3 = select i1 %cmp23.i.3, float %13, float %.limit.1.i.2, !dbg !262
    #dbg_value(float %.limit.1.i.3, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 4, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %14 = extractelement <32 x float> %9, i64 4, !dbg !258
  %cmp23.i.4 = fcmp ogt float %14, %.limit.1.i.3, !dbg !261
  %cond.i.4 = select i1 %cmp23.i.4, i32 4, i32 %cond.i.3, !dbg !258
    #dbg_value(i32 %cond.i.4, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.4 = select i1 %cmp23.i.4, float %14, float %.limit.1.i.3, !dbg !262
    #dbg_value(float %.limit.1.i.4, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 5, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %15 = extractelement <32 x float> %9, i64 5, !dbg !258
  %cmp23.i.5 = fcmp ogt float %15, %.limit.1.i.4, !dbg !261
  %cond.i.5 = select i1 %cmp23.i.5, i32 5, i32 %cond.i.4, !dbg !258
    #dbg_value(i32 %cond.i.5, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.5 = select i1 %cmp23.i.5, float %15, float %.limit.1.i.4, !dbg !262
    #dbg_value(float %.limit.1.i.5, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 6, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %16 = extractelement <32 x float> %9, i64 6, !dbg !258
  %cmp23.i.6 = fcmp ogt float %16, %.limit.1.i.5, !dbg !261
  %cond.i.6 = select i1 %cmp23.i.6, i32 6, i32 %cond.i.5, !dbg !258
    #dbg_value(i32 %cond.i.6, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.6 = select i1 %cmp23.i.6, float %16, float %.limit.1.i.5, !dbg !262
    #dbg_value(float %.limit.1.i.6, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 7, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %17 = extractelement <32 x float> %9, i64 7, !dbg !258
  %cmp23.i.7 = fcmp ogt float %17, %.limit.1.i.6, !dbg !261
  %cond.i.7 = select i1 %cmp23.i.7, i32 7, i32 %cond.i.6, !dbg !258
    #dbg_value(i32 %cond.i.7, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.7 = select i1 %cmp23.i.7, float %17, float %.limit.1.i.6, !dbg !262
    #dbg_value(float %.limit.1.i.7, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 8, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %18 = extractelement <32 x float> %9, i64 8, !dbg !258
  %cmp23.i.8 = fcmp ogt float %18, %.limit.1.i.7, !dbg !261
  %cond.i.8 = select i1 %cmp23.i.8, i32 8, i32 %cond.i.7, !dbg !258
    #dbg_value(i32 %cond.i.8, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.8 = select i1 %cmp23.i.8, float %18, float %.limit.1.i.7, !dbg !262
    #dbg_value(float %.limit.1.i.8, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 9, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %19 = extractelement <32 x float> %9, i64 9, !dbg !258
  %cmp23.i.9 = fcmp ogt float %19, %.limit.1.i.8, !dbg !261
  %cond.i.9 = select i1 %cmp23.i.9, i32 9, i32 %cond.i.8, !dbg !258
    #dbg_value(i32 %cond.i.9, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.9 = select i1 %cmp23.i.9, float %19, float %.limit.1.i.8, !dbg !262
    #dbg_value(float %.limit.1.i.9, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 10, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %20 = extractelement <32 x float> %9, i64 10, !dbg !258
  %cmp23.i.10 = fcmp ogt float %20, %.limit.1.i.9, !dbg !261
  %cond.i.10 = select i1 %cmp23.i.10, i32 10, i32 %cond.i.9, !dbg !258
    #dbg_value(i32 %cond.i.10, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.10 = select i1 %cmp23.i.10, float %20, float %.limit.1.i.9, !dbg !262
    #dbg_value(float %.limit.1.i.10, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 11, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %21 = extractelement <32 x float> %9, i64 11, !dbg !258
  %cmp23.i.11 = fcmp ogt float %21, %.limit.1.i.10, !dbg !261
  %cond.i.11 = select i1 %cmp23.i.11, i32 11, i32 %cond.i.10, !dbg !258
    #dbg_value(i32 %cond.i.11, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.11 = select i1 %cmp23.i.11, float %21, float %.limit.1.i.10, !dbg !262
    #dbg_value(float %.limit.1.i.11, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 12, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %22 = extractelement <32 x float> %9, i64 12, !dbg !258
  %cmp23.i.12 = fcmp ogt float %22, %.limit.1.i.11, !dbg !261
  %cond.i.12 = select i1 %cmp23.i.12, i32 12, i32 %cond.i.11, !dbg !258
    #dbg_value(i32 %cond.i.12, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.12 = select i1 %cmp23.i.12, float %22, float %.limit.1.i.11, !dbg !262
    #dbg_value(float %.limit.1.i.12, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 13, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %23 = extractelement <32 x float> %9, i64 13, !dbg !258
  %cmp23.i.13 = fcmp ogt float %23, %.limit.1.i.12, !dbg !261
  %cond.i.13 = select i1 %cmp23.i.13, i32 13, i32 %cond.i.12, !dbg !258
    #dbg_value(i32 %cond.i.13, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.13 = select i1 %cmp23.i.13, float %23, float %.limit.1.i.12, !dbg !262
    #dbg_value(float %.limit.1.i.13, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 14, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %24 = extractelement <32 x float> %9, i64 14, !dbg !258
  %cmp23.i.14 = fcmp ogt float %24, %.limit.1.i.13, !dbg !261
  %cond.i.14 = select i1 %cmp23.i.14, i32 14, i32 %cond.i.13, !dbg !258
    #dbg_value(i32 %cond.i.14, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.14 = select i1 %cmp23.i.14, float %24, float %.limit.1.i.13, !dbg !262
    #dbg_value(float %.limit.1.i.14, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 15, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %25 = extractelement <32 x float> %9, i64 15, !dbg !258
  %cmp23.i.15 = fcmp ogt float %25, %.limit.1.i.14, !dbg !261
  %cond.i.15 = select i1 %cmp23.i.15, i32 15, i32 %cond.i.14, !dbg !258
    #dbg_value(i32 %cond.i.15, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.15 = select i1 %cmp23.i.15, float %25, float %.limit.1.i.14, !dbg !262
    #dbg_value(float %.limit.1.i.15, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 16, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %26 = extractelement <32 x float> %9, i64 16, !dbg !258
  %cmp23.i.16 = fcmp ogt float %26, %.limit.1.i.15, !dbg !261
  %cond.i.16 = select i1 %cmp23.i.16, i32 16, i32 %cond.i.15, !dbg !258
    #dbg_value(i32 %cond.i.16, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.16 = select i1 %cmp23.i.16, float %26, float %.limit.1.i.15, !dbg !262
    #dbg_value(float %.limit.1.i.16, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 17, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %27 = extractelement <32 x float> %9, i64 17, !dbg !258
  %cmp23.i.17 = fcmp ogt float %27, %.limit.1.i.16, !dbg !261
  %cond.i.17 = select i1 %cmp23.i.17, i32 17, i32 %cond.i.16, !dbg !258
    #dbg_value(i32 %cond.i.17, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.17 = select i1 %cmp23.i.17, float %27, float %.limit.1.i.16, !dbg !262
    #dbg_value(float %.limit.1.i.17, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 18, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %28 = extractelement <32 x float> %9, i64 18, !dbg !258
  %cmp23.i.18 = fcmp ogt float %28, %.limit.1.i.17, !dbg !261
  %cond.i.18 = select i1 %cmp23.i.18, i32 18, i32 %cond.i.17, !dbg !258
    #dbg_value(i32 %cond.i.18, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.18 = select i1 %cmp23.i.18, float %28, float %.limit.1.i.17, !dbg !262
    #dbg_value(float %.limit.1.i.18, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 19, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %29 = extractelement <32 x float> %9, i64 19, !dbg !258
  %cmp23.i.19 = fcmp ogt float %29, %.limit.1.i.18, !dbg !261
  %cond.i.19 = select i1 %cmp23.i.19, i32 19, i32 %cond.i.18, !dbg !258
    #dbg_value(i32 %cond.i.19, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.19 = select i1 %cmp23.i.19, float %29, float %.limit.1.i.18, !dbg !262
    #dbg_value(float %.limit.1.i.19, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 20, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %30 = extractelement <32 x float> %9, i64 20, !dbg !258
  %cmp23.i.20 = fcmp ogt float %30, %.limit.1.i.19, !dbg !261
  %cond.i.20 = select i1 %cmp23.i.20, i32 20, i32 %cond.i.19, !dbg !258
    #dbg_value(i32 %cond.i.20, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.20 = select i1 %cmp23.i.20, float %30, float %.limit.1.i.19, !dbg !262
    #dbg_value(float %.limit.1.i.20, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 21, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %31 = extractelement <32 x float> %9, i64 21, !dbg !258
  %cmp23.i.21 = fcmp ogt float %31, %.limit.1.i.20, !dbg !261
  %cond.i.21 = select i1 %cmp23.i.21, i32 21, i32 %cond.i.20, !dbg !258
    #dbg_value(i32 %cond.i.21, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.21 = select i1 %cmp23.i.21, float %31, float %.limit.1.i.20, !dbg !262
    #dbg_value(float %.limit.1.i.21, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 22, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %32 = extractelement <32 x float> %9, i64 22, !dbg !258
  %cmp23.i.22 = fcmp ogt float %32, %.limit.1.i.21, !dbg !261
  %cond.i.22 = select i1 %cmp23.i.22, i32 22, i32 %cond.i.21, !dbg !258
    #dbg_value(i32 %cond.i.22, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.22 = select i1 %cmp23.i.22, float %32, float %.limit.1.i.21, !dbg !262
    #dbg_value(float %.limit.1.i.22, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 23, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %33 = extractelement <32 x float> %9, i64 23, !dbg !258
  %cmp23.i.23 = fcmp ogt float %33, %.limit.1.i.22, !dbg !261
  %cond.i.23 = select i1 %cmp23.i.23, i32 23, i32 %cond.i.22, !dbg !258
    #dbg_value(i32 %cond.i.23, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.23 = select i1 %cmp23.i.23, float %33, float %.limit.1.i.22, !dbg !262
    #dbg_value(float %.limit.1.i.23, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 24, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %34 = extractelement <32 x float> %9, i64 24, !dbg !258
  %cmp23.i.24 = fcmp ogt float %34, %.limit.1.i.23, !dbg !261
  %cond.i.24 = select i1 %cmp23.i.24, i32 24, i32 %cond.i.23, !dbg !258
    #dbg_value(i32 %cond.i.24, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.24 = select i1 %cmp23.i.24, float %34, float %.limit.1.i.23, !dbg !262
    #dbg_value(float %.limit.1.i.24, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 25, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %35 = extractelement <32 x float> %9, i64 25, !dbg !258
  %cmp23.i.25 = fcmp ogt float %35, %.limit.1.i.24, !dbg !261
  %cond.i.25 = select i1 %cmp23.i.25, i32 25, i32 %cond.i.24, !dbg !258
    #dbg_value(i32 %cond.i.25, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.25 = select i1 %cmp23.i.25, float %35, float %.limit.1.i.24, !dbg !262
    #dbg_value(float %.limit.1.i.25, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 26, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %36 = extractelement <32 x float> %9, i64 26, !dbg !258
  %cmp23.i.26 = fcmp ogt float %36, %.limit.1.i.25, !dbg !261
  %cond.i.26 = select i1 %cmp23.i.26, i32 26, i32 %cond.i.25, !dbg !258
    #dbg_value(i32 %cond.i.26, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.26 = select i1 %cmp23.i.26, float %36, float %.limit.1.i.25, !dbg !262
    #dbg_value(float %.limit.1.i.26, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 27, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %37 = extractelement <32 x float> %9, i64 27, !dbg !258
  %cmp23.i.27 = fcmp ogt float %37, %.limit.1.i.26, !dbg !261
  %cond.i.27 = select i1 %cmp23.i.27, i32 27, i32 %cond.i.26, !dbg !258
    #dbg_value(i32 %cond.i.27, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.27 = select i1 %cmp23.i.27, float %37, float %.limit.1.i.26, !dbg !262
    #dbg_value(float %.limit.1.i.27, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 28, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %38 = extractelement <32 x float> %9, i64 28, !dbg !258
  %cmp23.i.28 = fcmp ogt float %38, %.limit.1.i.27, !dbg !261
  %cond.i.28 = select i1 %cmp23.i.28, i32 28, i32 %cond.i.27, !dbg !258
    #dbg_value(i32 %cond.i.28, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.28 = select i1 %cmp23.i.28, float %38, float %.limit.1.i.27, !dbg !262
    #dbg_value(float %.limit.1.i.28, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 29, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %39 = extractelement <32 x float> %9, i64 29, !dbg !258
  %cmp23.i.29 = fcmp ogt float %39, %.limit.1.i.28, !dbg !261
  %cond.i.29 = select i1 %cmp23.i.29, i32 29, i32 %cond.i.28, !dbg !258
    #dbg_value(i32 %cond.i.29, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.29 = select i1 %cmp23.i.29, float %39, float %.limit.1.i.28, !dbg !262
    #dbg_value(float %.limit.1.i.29, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 30, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %40 = extractelement <32 x float> %9, i64 30, !dbg !258
  %cmp23.i.30 = fcmp ogt float %40, %.limit.1.i.29, !dbg !261
  %cond.i.30 = select i1 %cmp23.i.30, i32 30, i32 %cond.i.29, !dbg !258
    #dbg_value(i32 %cond.i.30, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.30 = select i1 %cmp23.i.30, float %40, float %.limit.1.i.29, !dbg !262
    #dbg_value(float %.limit.1.i.30, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 31, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  %41 = extractelement <32 x float> %9, i64 31, !dbg !258
  %cmp23.i.31 = fcmp ogt float %41, %.limit.1.i.30, !dbg !261
  %cond.i.31 = select i1 %cmp23.i.31, i32 31, i32 %cond.i.30, !dbg !258
    #dbg_value(i32 %cond.i.31, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %.limit.1.i.31 = select i1 %cmp23.i.31, float %41, float %.limit.1.i.30, !dbg !262
    #dbg_value(float %.limit.1.i.31, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 32, !231, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !257)
  br label %cleanup.i, !dbg !263

cleanup.i:                                        ; preds = %if.end.i, %for.body6.i
  %promotealloca = phi <32 x float> [ %promotealloca311, %for.body6.i ], [ %9, %if.end.i ]
  %worst.2.i = phi i32 [ %worst.0.i13, %for.body6.i ], [ %cond.i.31, %if.end.i ], !dbg !264
  %limit.2.i = phi float [ %limit.0.i14, %for.body6.i ], [ %.limit.1.i.31, %if.end.i ], !dbg !233
    #dbg_value(float %limit.2.i, !221, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
    #dbg_value(i32 %worst.2.i, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !233)
  %inc38.i = add nuw i32 %other.0.i12, 1, !dbg !263
    #dbg_value(i32 %inc38.i, !225, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !241)
  %exitcond.not = icmp eq i32 %inc38.i, %count, !dbg !242
  br i1 %exitcond.not, label %__clang_ocl_kern_imp_nearest.exit, label %for.body6.i, !dbg !243, !llvm.loop !265

__clang_ocl_kern_imp_nearest.exit:                ; preds = %cleanup.i, %entry
  %limit.0.i.lcssa = phi float [ 0x7FF0000000000000, %entry ], [ %limit.2.i, %cleanup.i ], !dbg !267
  %arrayidx42.i = getelementptr inbounds nuw float, ptr addrspace(1) %radius, i64 %idxprom.i, !dbg !268
  store float %limit.0.i.lcssa, ptr addrspace(1) %arrayidx42.i, align 4, !dbg !269, !tbaa !270, !alias.scope !209, !noalias !205
  ret void, !dbg !272
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @reduce(ptr addrspace(1) noalias noundef readonly align 4 captures(none) %values, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %sums) local_unnamed_addr #2 !dbg !273 !kernel_arg_addr_space !277 !kernel_arg_access_qual !278 !kernel_arg_type !279 !kernel_arg_base_type !279 !kernel_arg_type_qual !280 !reqd_work_group_size !203 {
entry:
    #dbg_value(ptr addrspace(1) %values, !275, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !281)
    #dbg_value(ptr addrspace(1) %sums, !276, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !281)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !282), !dbg !285
  tail call void @llvm.experimental.noalias.scope.decl(metadata !286), !dbg !285
    #dbg_value(ptr addrspace(1) %values, !50, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !288)
    #dbg_value(ptr addrspace(1) %sums, !51, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !288)
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !290
    #dbg_value(i32 %0, !52, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !288)
  %1 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !291
    #dbg_value(i32 %1, !54, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !288)
  %mul.i = shl i32 %1, 8, !dbg !292
  %add.i = add i32 %mul.i, %0, !dbg !293
  %idxprom.i = zext i32 %add.i to i64, !dbg !294
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %values, i64 %idxprom.i, !dbg !294
  %2 = load float, ptr addrspace(1) %arrayidx.i, align 4, !dbg !294, !tbaa !270, !alias.scope !282, !noalias !286, !amdgpu.noclobber !165
  %arrayidx2.i = getelementptr inbounds nuw float, ptr addrspace(3) @reduce.partial, i32 %0, !dbg !295
  store float %2, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !296, !tbaa !270, !noalias !297
    #dbg_value(i32 128, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
    #dbg_value(i32 128, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i = icmp samesign ult i32 %0, 128, !dbg !302
  br i1 %cmp3.i, label %if.then.i, label %for.inc.i, !dbg !302

if.then.i:                                        ; preds = %entry
  %arrayidx6.i = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 512
  %3 = load float, ptr addrspace(3) %arrayidx6.i, align 4, !dbg !304, !tbaa !270, !noalias !297
  %4 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i = fadd float %3, %4, !dbg !305
  store float %add9.i, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i, !dbg !306

for.inc.i:                                        ; preds = %if.then.i, %entry
    #dbg_value(i32 64, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.1 = icmp samesign ult i32 %0, 64, !dbg !302
  br i1 %cmp3.i.1, label %if.then.i.1, label %for.inc.i.1, !dbg !302

if.then.i.1:                                      ; preds = %for.inc.i
  %arrayidx6.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 256
  %5 = load float, ptr addrspace(3) %arrayidx6.i.1, align 4, !dbg !304, !tbaa !270, !noalias !297
  %6 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.1 = fadd float %5, %6, !dbg !305
  store float %add9.i.1, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.1, !dbg !306

for.inc.i.1:                                      ; preds = %if.then.i.1, %for.inc.i
    #dbg_value(i32 32, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.2 = icmp samesign ult i32 %0, 32, !dbg !302
  br i1 %cmp3.i.2, label %if.then.i.2, label %for.inc.i.2, !dbg !302

if.then.i.2:                                      ; preds = %for.inc.i.1
  %arrayidx6.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 128
  %7 = load float, ptr addrspace(3) %arrayidx6.i.2, align 4, !dbg !304, !tbaa !270, !noalias !297
  %8 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.2 = fadd float %7, %8, !dbg !305
  store float %add9.i.2, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.2, !dbg !306

for.inc.i.2:                                      ; preds = %if.then.i.2, %for.inc.i.1
    #dbg_value(i32 16, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.3 = icmp samesign ult i32 %0, 16, !dbg !302
  br i1 %cmp3.i.3, label %if.then.i.3, label %for.inc.i.3, !dbg !302

if.then.i.3:                                      ; preds = %for.inc.i.2
  %arrayidx6.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 64
  %9 = load float, ptr addrspace(3) %arrayidx6.i.3, align 4, !dbg !304, !tbaa !270, !noalias !297
  %10 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.3 = fadd float %9, %10, !dbg !305
  store float %add9.i.3, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.3, !dbg !306

for.inc.i.3:                                      ; preds = %if.then.i.3, %for.inc.i.2
    #dbg_value(i32 8, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.4 = icmp samesign ult i32 %0, 8, !dbg !302
  br i1 %cmp3.i.4, label %if.then.i.4, label %for.inc.i.4, !dbg !302

if.then.i.4:                                      ; preds = %for.inc.i.3
  %arrayidx6.i.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 32
  %11 = load float, ptr addrspace(3) %arrayidx6.i.4, align 4, !dbg !304, !tbaa !270, !noalias !297
  %12 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.4 = fadd float %11, %12, !dbg !305
  store float %add9.i.4, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.4, !dbg !306

for.inc.i.4:                                      ; preds = %if.then.i.4, %for.inc.i.3
    #dbg_value(i32 4, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.5 = icmp samesign ult i32 %0, 4, !dbg !302
  br i1 %cmp3.i.5, label %if.then.i.5, label %for.inc.i.5, !dbg !302

if.then.i.5:                                      ; preds = %for.inc.i.4
  %arrayidx6.i.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 16
  %13 = load float, ptr addrspace(3) %arrayidx6.i.5, align 4, !dbg !304, !tbaa !270, !noalias !297
  %14 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.5 = fadd float %13, %14, !dbg !305
  store float %add9.i.5, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.5, !dbg !306

for.inc.i.5:                                      ; preds = %if.then.i.5, %for.inc.i.4
    #dbg_value(i32 2, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cmp3.i.6 = icmp samesign ult i32 %0, 2, !dbg !302
  br i1 %cmp3.i.6, label %if.then.i.6, label %for.inc.i.6, !dbg !302

if.then.i.6:                                      ; preds = %for.inc.i.5
  %arrayidx6.i.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 8
  %15 = load float, ptr addrspace(3) %arrayidx6.i.6, align 4, !dbg !304, !tbaa !270, !noalias !297
  %16 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %add9.i.6 = fadd float %15, %16, !dbg !305
  store float %add9.i.6, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  br label %for.inc.i.6, !dbg !306

for.inc.i.6:                                      ; preds = %if.then.i.6, %for.inc.i.5
    #dbg_value(i32 1, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  fence syncscope("workgroup") release, !dbg !299, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !299, !noalias !297
  fence syncscope("workgroup") acquire, !dbg !299, !mmra !173
  %cond = icmp eq i32 %0, 0, !dbg !302
  br i1 %cond, label %if.then.i.7, label %__clang_ocl_kern_imp_reduce.exit, !dbg !302

if.then.i.7:                                      ; preds = %for.inc.i.6
  %17 = load <2 x float>, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
  %18 = extractelement <2 x float> %17, i64 0, !dbg !305
  %19 = extractelement <2 x float> %17, i64 1, !dbg !305
  %add9.i.7 = fadd float %19, %18, !dbg !305
  store float %add9.i.7, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !305, !tbaa !270, !noalias !297
    #dbg_value(i32 0, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !298)
  %idxprom12.i = zext i32 %1 to i64
  %arrayidx13.i = getelementptr inbounds nuw float, ptr addrspace(1) %sums, i64 %idxprom12.i
  %20 = load float, ptr addrspace(3) @reduce.partial, align 4, !dbg !307, !tbaa !270, !noalias !297
  store float %20, ptr addrspace(1) %arrayidx13.i, align 4, !dbg !309, !tbaa !270, !alias.scope !286, !noalias !282
  br label %__clang_ocl_kern_imp_reduce.exit, !dbg !310

__clang_ocl_kern_imp_reduce.exit:                 ; preds = %if.then.i.7, %for.inc.i.6
  ret void, !dbg !311
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @transpose(ptr addrspace(1) noalias noundef readonly align 4 captures(none) %in, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %out, i32 noundef %size) local_unnamed_addr #3 !dbg !312 !kernel_arg_addr_space !198 !kernel_arg_access_qual !199 !kernel_arg_type !317 !kernel_arg_base_type !317 !kernel_arg_type_qual !202 !reqd_work_group_size !318 {
entry:
    #dbg_value(ptr addrspace(1) %in, !314, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !319)
    #dbg_value(ptr addrspace(1) %out, !315, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !319)
    #dbg_value(i32 %size, !316, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !319)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !320), !dbg !323
  tail call void @llvm.experimental.noalias.scope.decl(metadata !324), !dbg !323
    #dbg_value(ptr addrspace(1) %in, !67, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
    #dbg_value(ptr addrspace(1) %out, !68, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
    #dbg_value(i32 %size, !69, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !328
    #dbg_value(i32 %0, !70, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
  %1 = tail call i32 @llvm.amdgcn.workitem.id.y(), !dbg !329
    #dbg_value(i32 %1, !71, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !330
  %mul.i = shl i32 %2, 5, !dbg !331
    #dbg_value(i32 %mul.i, !72, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.y(), !dbg !332
  %mul1.i = shl i32 %3, 5, !dbg !333
    #dbg_value(i32 %mul1.i, !73, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !326)
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  %add.i = add i32 %mul1.i, %1
  %add4.i = add i32 %mul.i, %0
  %4 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) @transpose.tile, i32 %1
  %invariant.gep = getelementptr inbounds nuw float, ptr addrspace(3) %4, i32 %0, !dbg !335
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  %mul3.i = mul i32 %add.i, %size, !dbg !336
  %add5.i = add i32 %add4.i, %mul3.i, !dbg !338
  %idxprom.i = zext i32 %add5.i to i64, !dbg !339
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i, !dbg !339
  %5 = load float, ptr addrspace(1) %arrayidx.i, align 4, !dbg !339, !tbaa !270, !alias.scope !320, !noalias !324, !amdgpu.noclobber !165
  store float %5, ptr addrspace(3) %invariant.gep, align 4, !dbg !340, !tbaa !270, !noalias !341
    #dbg_value(i32 8, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  %add2.i.1 = add i32 %add.i, 8, !dbg !342
  %mul3.i.1 = mul i32 %add2.i.1, %size, !dbg !336
  %add5.i.1 = add i32 %add4.i, %mul3.i.1, !dbg !338
  %idxprom.i.1 = zext i32 %add5.i.1 to i64, !dbg !339
  %arrayidx.i.1 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.1, !dbg !339
  %6 = load float, ptr addrspace(1) %arrayidx.i.1, align 4, !dbg !339, !tbaa !270, !alias.scope !320, !noalias !324, !amdgpu.noclobber !165
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1024, !dbg !343
  store float %6, ptr addrspace(3) %gep.1, align 4, !dbg !340, !tbaa !270, !noalias !341
    #dbg_value(i32 16, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  %add2.i.2 = add i32 %add.i, 16, !dbg !342
  %mul3.i.2 = mul i32 %add2.i.2, %size, !dbg !336
  %add5.i.2 = add i32 %add4.i, %mul3.i.2, !dbg !338
  %idxprom.i.2 = zext i32 %add5.i.2 to i64, !dbg !339
  %arrayidx.i.2 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.2, !dbg !339
  %7 = load float, ptr addrspace(1) %arrayidx.i.2, align 4, !dbg !339, !tbaa !270, !alias.scope !320, !noalias !324, !amdgpu.noclobber !165
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2048, !dbg !343
  store float %7, ptr addrspace(3) %gep.2, align 4, !dbg !340, !tbaa !270, !noalias !341
    #dbg_value(i32 24, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  %add2.i.3 = add i32 %add.i, 24, !dbg !342
  %mul3.i.3 = mul i32 %add2.i.3, %size, !dbg !336
  %add5.i.3 = add i32 %add4.i, %mul3.i.3, !dbg !338
  %idxprom.i.3 = zext i32 %add5.i.3 to i64, !dbg !339
  %arrayidx.i.3 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.3, !dbg !339
  %8 = load float, ptr addrspace(1) %arrayidx.i.3, align 4, !dbg !339, !tbaa !270, !alias.scope !320, !noalias !324, !amdgpu.noclobber !165
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3072, !dbg !343
  store float %8, ptr addrspace(3) %gep.3, align 4, !dbg !340, !tbaa !270, !noalias !341
    #dbg_value(i32 32, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !334)
  fence syncscope("workgroup") release, !dbg !344, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !344, !noalias !341
  fence syncscope("workgroup") acquire, !dbg !344, !mmra !173
    #dbg_value(i32 0, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  %arrayidx18.i = getelementptr inbounds nuw [32 x float], ptr addrspace(3) @transpose.tile, i32 %0
  %9 = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx18.i, i32 %1
  %add22.i = add i32 %mul.i, %1
  %add25.i = add i32 %mul1.i, %0
    #dbg_value(i32 0, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  %10 = load float, ptr addrspace(3) %9, align 4, !dbg !346, !tbaa !270, !noalias !341
  %mul24.i = mul i32 %add22.i, %size, !dbg !348
  %add26.i = add i32 %add25.i, %mul24.i, !dbg !349
  %idxprom27.i = zext i32 %add26.i to i64, !dbg !350
  %arrayidx28.i = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i, !dbg !350
  store float %10, ptr addrspace(1) %arrayidx28.i, align 4, !dbg !351, !tbaa !270, !alias.scope !324, !noalias !320
    #dbg_value(i32 8, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  %arrayidx21.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 32, !dbg !346
  %11 = load float, ptr addrspace(3) %arrayidx21.i.1, align 4, !dbg !346, !tbaa !270, !noalias !341
  %add23.i.1 = add i32 %add22.i, 8, !dbg !352
  %mul24.i.1 = mul i32 %add23.i.1, %size, !dbg !348
  %add26.i.1 = add i32 %add25.i, %mul24.i.1, !dbg !349
  %idxprom27.i.1 = zext i32 %add26.i.1 to i64, !dbg !350
  %arrayidx28.i.1 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.1, !dbg !350
  store float %11, ptr addrspace(1) %arrayidx28.i.1, align 4, !dbg !351, !tbaa !270, !alias.scope !324, !noalias !320
    #dbg_value(i32 16, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  %arrayidx21.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 64, !dbg !346
  %12 = load float, ptr addrspace(3) %arrayidx21.i.2, align 4, !dbg !346, !tbaa !270, !noalias !341
  %add23.i.2 = add i32 %add22.i, 16, !dbg !352
  %mul24.i.2 = mul i32 %add23.i.2, %size, !dbg !348
  %add26.i.2 = add i32 %add25.i, %mul24.i.2, !dbg !349
  %idxprom27.i.2 = zext i32 %add26.i.2 to i64, !dbg !350
  %arrayidx28.i.2 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.2, !dbg !350
  store float %12, ptr addrspace(1) %arrayidx28.i.2, align 4, !dbg !351, !tbaa !270, !alias.scope !324, !noalias !320
    #dbg_value(i32 24, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  %arrayidx21.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 96, !dbg !346
  %13 = load float, ptr addrspace(3) %arrayidx21.i.3, align 4, !dbg !346, !tbaa !270, !noalias !341
  %add23.i.3 = add i32 %add22.i, 24, !dbg !352
  %mul24.i.3 = mul i32 %add23.i.3, %size, !dbg !348
  %add26.i.3 = add i32 %add25.i, %mul24.i.3, !dbg !349
  %idxprom27.i.3 = zext i32 %add26.i.3 to i64, !dbg !350
  %arrayidx28.i.3 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.3, !dbg !350
  store float %13, ptr addrspace(1) %arrayidx28.i.3, align 4, !dbg !351, !tbaa !270, !alias.scope !324, !noalias !320
    #dbg_value(i32 32, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !345)
  ret void, !dbg !353
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
define protected amdgpu_kernel void @vote(ptr addrspace(1) noalias noundef readonly align 1 captures(none) %ballots, ptr addrspace(1) noalias noundef writeonly align 1 captures(none) %winners, i32 noundef %samples, i32 noundef %trees) local_unnamed_addr #1 !dbg !354 !kernel_arg_addr_space !370 !kernel_arg_access_qual !122 !kernel_arg_type !371 !kernel_arg_base_type !371 !kernel_arg_type_qual !372 !reqd_work_group_size !203 {
entry:
  %counts.i = alloca [64 x i32], align 4, addrspace(5)
    #dbg_value(ptr addrspace(1) %ballots, !366, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !373)
    #dbg_value(ptr addrspace(1) %winners, !367, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !373)
    #dbg_value(i32 %samples, !368, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !373)
    #dbg_value(i32 %trees, !369, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !373)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !374), !dbg !377
  tail call void @llvm.experimental.noalias.scope.decl(metadata !378), !dbg !377
    #dbg_value(ptr addrspace(1) %ballots, !380, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(ptr addrspace(1) %winners, !383, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 %samples, !384, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 %trees, !385, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
  %0 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !400
  %mul.i = shl i32 %0, 8, !dbg !401
  %1 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !402
  %add.i = add i32 %mul.i, %1, !dbg !403
    #dbg_value(i32 %add.i, !386, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %counts.i) #10, !dbg !404, !noalias !405
    #dbg_declare(ptr addrspace(5) %counts.i, !387, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !406)
  call void @llvm.memset.p5.i64(ptr addrspace(5) noundef align 4 dereferenceable(256) %counts.i, i8 0, i64 256, i1 false), !dbg !406, !noalias !405
    #dbg_value(i32 0, !391, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 0, !392, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 0, !393, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !407)
  %cmp.i1.not = icmp eq i32 %trees, 0, !dbg !408
  br i1 %cmp.i1.not, label %__clang_ocl_kern_imp_vote.exit, label %for.body.i, !dbg !409

for.body.i:                                       ; preds = %for.body.i, %entry
  %winner.0.i4 = phi i32 [ %spec.select18.i, %for.body.i ], [ 0, %entry ]
  %tree.0.i3 = phi i32 [ %inc9.i, %for.body.i ], [ 0, %entry ]
  %most.0.i2 = phi i32 [ %spec.select.i, %for.body.i ], [ 0, %entry ]
    #dbg_value(i32 %winner.0.i4, !391, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 %tree.0.i3, !393, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !407)
    #dbg_value(i32 %most.0.i2, !392, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
  %mul1.i = mul i32 %tree.0.i3, %samples, !dbg !410
  %add2.i = add i32 %mul1.i, %add.i, !dbg !411
  %idxprom.i = zext i32 %add2.i to i64, !dbg !412
  %arrayidx.i = getelementptr inbounds nuw i8, ptr addrspace(1) %ballots, i64 %idxprom.i, !dbg !412
  %2 = load i8, ptr addrspace(1) %arrayidx.i, align 1, !dbg !412, !tbaa !156, !alias.scope !374, !noalias !378, !amdgpu.noclobber !165
  %3 = and i8 %2, 63, !dbg !413
    #dbg_value(i8 %3, !395, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !414)
  %4 = zext nneg i8 %3 to i32, !dbg !415
  %arrayidx4.i = getelementptr inbounds nuw i32, ptr addrspace(5) %counts.i, i32 %4, !dbg !415
  %5 = load i32, ptr addrspace(5) %arrayidx4.i, align 4, !dbg !417, !tbaa !111, !noalias !405
  %inc.i = add i32 %5, 1, !dbg !417
  store i32 %inc.i, ptr addrspace(5) %arrayidx4.i, align 4, !dbg !417, !tbaa !111, !noalias !405
  %cmp5.i = icmp ugt i32 %inc.i, %most.0.i2, !dbg !418
  %spec.select.i = tail call i32 @llvm.umax.i32(i32 %inc.i, i32 %most.0.i2), !dbg !418
  %spec.select18.i = select i1 %cmp5.i, i32 %4, i32 %winner.0.i4, !dbg !418
    #dbg_value(i32 %spec.select18.i, !391, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
    #dbg_value(i32 %spec.select.i, !392, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !398)
  %inc9.i = add nuw i32 %tree.0.i3, 1, !dbg !419
    #dbg_value(i32 %inc9.i, !393, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !407)
  %exitcond.not = icmp eq i32 %inc9.i, %trees, !dbg !408
  br i1 %exitcond.not, label %__clang_ocl_kern_imp_vote.exit.loopexit, label %for.body.i, !dbg !409, !llvm.loop !420

__clang_ocl_kern_imp_vote.exit.loopexit:          ; preds = %for.body.i
  %6 = trunc nuw nsw i32 %spec.select18.i to i8, !dbg !422
  br label %__clang_ocl_kern_imp_vote.exit, !dbg !422

__clang_ocl_kern_imp_vote.exit:                   ; preds = %__clang_ocl_kern_imp_vote.exit.loopexit, %entry
  %winner.0.i.lcssa = phi i8 [ 0, %entry ], [ %6, %__clang_ocl_kern_imp_vote.exit.loopexit ], !dbg !398
  %idxprom11.i = zext i32 %add.i to i64, !dbg !423
  %arrayidx12.i = getelementptr inbounds nuw i8, ptr addrspace(1) %winners, i64 %idxprom11.i, !dbg !423
  store i8 %winner.0.i.lcssa, ptr addrspace(1) %arrayidx12.i, align 1, !dbg !424, !tbaa !156, !alias.scope !378, !noalias !374
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %counts.i) #10, !dbg !425, !noalias !405
  ret void, !dbg !426
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #5

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p5.i64(ptr addrspace(5) writeonly captures(none), i8, i64, i1 immarg) #6

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #7

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #8

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #8

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #8

attributes #0 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { convergent nocallback nofree nounwind willreturn }
attributes #8 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #10 = { nounwind }

!llvm.dbg.cu = !{!19}
!llvm.module.flags = !{!105, !106, !107, !108, !109}
!opencl.ocl.version = !{!110}
!llvm.errno.tbaa = !{!111}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "a_tile", scope: !2, file: !3, line: 6, type: !24, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "matmul", linkageName: "__clang_ocl_kern_imp_matmul", scope: !3, file: !3, line: 5, type: !4, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !81)
!3 = !DIFile(filename: "./examples/kernels/matmul.cl", directory: ".", checksumkind: CSK_MD5, checksum: "9e1b02cbe78d67b6d2b2e54b0c489cfd")
!4 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !5)
!5 = !{null, !6, !6, !15, !17}
!6 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !7)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!9 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !10, line: 118, baseType: !11)
!10 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !13)
!12 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!13 = !{!14}
!14 = !DISubrange(count: 4)
!15 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !10, line: 38, baseType: !18)
!18 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!19 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !20, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !21, splitDebugInlining: false, nameTableKind: None)
!20 = !DIFile(filename: "-", directory: ".", checksumkind: CSK_MD5, checksum: "0d28c532e221d12da9b2a3a0f6a8175a")
!21 = !{!0, !22, !27, !33, !38, !60}
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!23 = distinct !DIGlobalVariable(name: "b_tile", scope: !2, file: !3, line: 6, type: !24, isLocal: true, isDefinition: true)
!24 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 32768, elements: !25)
!25 = !{!26, !26}
!26 = !DISubrange(count: 16)
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression())
!28 = distinct !DIGlobalVariable(scope: null, file: !3, line: 14, type: !29, isLocal: true, isDefinition: true)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !30, size: 80, elements: !31)
!30 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!31 = !{!32}
!32 = !DISubrange(count: 10)
!33 = !DIGlobalVariableExpression(var: !34, expr: !DIExpression())
!34 = distinct !DIGlobalVariable(scope: null, file: !3, line: 14, type: !35, isLocal: true, isDefinition: true)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !30, size: 48, elements: !36)
!36 = !{!37}
!37 = !DISubrange(count: 6)
!38 = !DIGlobalVariableExpression(var: !39, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!39 = distinct !DIGlobalVariable(name: "partial", scope: !40, file: !41, line: 4, type: !57, isLocal: true, isDefinition: true)
!40 = distinct !DISubprogram(name: "reduce", linkageName: "__clang_ocl_kern_imp_reduce", scope: !41, file: !41, line: 3, type: !42, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !49)
!41 = !DIFile(filename: "./examples/kernels/reduce.cl", directory: ".", checksumkind: CSK_MD5, checksum: "4e9e99e6ad708ac4f94fe772399c8816")
!42 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !43)
!43 = !{null, !44, !47}
!44 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !45)
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64)
!46 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!47 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !48)
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!49 = !{!50, !51, !52, !54, !55}
!50 = !DILocalVariable(name: "values", arg: 1, scope: !40, file: !41, line: 3, type: !44)
!51 = !DILocalVariable(name: "sums", arg: 2, scope: !40, file: !41, line: 3, type: !47)
!52 = !DILocalVariable(name: "lane", scope: !40, file: !41, line: 5, type: !53)
!53 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!54 = !DILocalVariable(name: "group", scope: !40, file: !41, line: 5, type: !53)
!55 = !DILocalVariable(name: "width", scope: !56, file: !41, line: 8, type: !17)
!56 = distinct !DILexicalBlock(scope: !40, file: !41, line: 8, column: 5)
!57 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 8192, elements: !58)
!58 = !{!59}
!59 = !DISubrange(count: 256)
!60 = !DIGlobalVariableExpression(var: !61, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!61 = distinct !DIGlobalVariable(name: "tile", scope: !62, file: !63, line: 7, type: !78, isLocal: true, isDefinition: true)
!62 = distinct !DISubprogram(name: "transpose", linkageName: "__clang_ocl_kern_imp_transpose", scope: !63, file: !63, line: 6, type: !64, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !66)
!63 = !DIFile(filename: "./examples/kernels/transpose.cl", directory: ".", checksumkind: CSK_MD5, checksum: "fcd6688e660473b097b2a9ef7e1e0091")
!64 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !65)
!65 = !{null, !44, !47, !17}
!66 = !{!67, !68, !69, !70, !71, !72, !73, !74, !76}
!67 = !DILocalVariable(name: "in", arg: 1, scope: !62, file: !63, line: 6, type: !44)
!68 = !DILocalVariable(name: "out", arg: 2, scope: !62, file: !63, line: 6, type: !47)
!69 = !DILocalVariable(name: "size", arg: 3, scope: !62, file: !63, line: 6, type: !17)
!70 = !DILocalVariable(name: "x", scope: !62, file: !63, line: 8, type: !53)
!71 = !DILocalVariable(name: "y", scope: !62, file: !63, line: 8, type: !53)
!72 = !DILocalVariable(name: "left", scope: !62, file: !63, line: 9, type: !53)
!73 = !DILocalVariable(name: "top", scope: !62, file: !63, line: 9, type: !53)
!74 = !DILocalVariable(name: "row", scope: !75, file: !63, line: 11, type: !17)
!75 = distinct !DILexicalBlock(scope: !62, file: !63, line: 11, column: 5)
!76 = !DILocalVariable(name: "row", scope: !77, file: !63, line: 15, type: !17)
!77 = distinct !DILexicalBlock(scope: !62, file: !63, line: 15, column: 5)
!78 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 32768, elements: !79)
!79 = !{!80, !80}
!80 = !DISubrange(count: 32)
!81 = !{!82, !83, !84, !85, !86, !87, !88, !89, !90, !91, !93, !95, !99, !102, !103}
!82 = !DILocalVariable(name: "a", arg: 1, scope: !2, file: !3, line: 5, type: !6)
!83 = !DILocalVariable(name: "b", arg: 2, scope: !2, file: !3, line: 5, type: !6)
!84 = !DILocalVariable(name: "c", arg: 3, scope: !2, file: !3, line: 5, type: !15)
!85 = !DILocalVariable(name: "size", arg: 4, scope: !2, file: !3, line: 5, type: !17)
!86 = !DILocalVariable(name: "x", scope: !2, file: !3, line: 7, type: !53)
!87 = !DILocalVariable(name: "y", scope: !2, file: !3, line: 7, type: !53)
!88 = !DILocalVariable(name: "left", scope: !2, file: !3, line: 8, type: !53)
!89 = !DILocalVariable(name: "top", scope: !2, file: !3, line: 8, type: !53)
!90 = !DILocalVariable(name: "pitch", scope: !2, file: !3, line: 8, type: !53)
!91 = !DILocalVariable(name: "sum", scope: !2, file: !3, line: 9, type: !92)
!92 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 512, elements: !13)
!93 = !DILocalVariable(name: "start", scope: !94, file: !3, line: 11, type: !17)
!94 = distinct !DILexicalBlock(scope: !2, file: !3, line: 11, column: 5)
!95 = !DILocalVariable(name: "k", scope: !96, file: !3, line: 16, type: !17)
!96 = distinct !DILexicalBlock(scope: !97, file: !3, line: 16, column: 9)
!97 = distinct !DILexicalBlock(scope: !98, file: !3, line: 11, column: 56)
!98 = distinct !DILexicalBlock(scope: !94, file: !3, line: 11, column: 5)
!99 = !DILocalVariable(name: "column", scope: !100, file: !3, line: 17, type: !8)
!100 = distinct !DILexicalBlock(scope: !101, file: !3, line: 16, column: 42)
!101 = distinct !DILexicalBlock(scope: !96, file: !3, line: 16, column: 9)
!102 = !DILocalVariable(name: "row", scope: !100, file: !3, line: 17, type: !8)
!103 = !DILocalVariable(name: "row", scope: !104, file: !3, line: 25, type: !17)
!104 = distinct !DILexicalBlock(scope: !2, file: !3, line: 25, column: 5)
!105 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!106 = !{i32 7, !"Dwarf Version", i32 5}
!107 = !{i32 2, !"Debug Info Version", i32 3}
!108 = !{i32 1, !"wchar_size", i32 4}
!109 = !{i32 8, !"PIC Level", i32 2}
!110 = !{i32 1, i32 2}
!111 = !{!112, !112, i64 0}
!112 = !{!"int", !113, i64 0}
!113 = !{!"omnipotent char", !114, i64 0}
!114 = !{!"Simple C/C++ TBAA"}
!115 = distinct !DISubprogram(name: "matmul", scope: !3, file: !3, line: 5, type: !4, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !116)
!116 = !{!117, !118, !119, !120}
!117 = !DILocalVariable(name: "a", arg: 1, scope: !115, file: !3, line: 5, type: !6)
!118 = !DILocalVariable(name: "b", arg: 2, scope: !115, file: !3, line: 5, type: !6)
!119 = !DILocalVariable(name: "c", arg: 3, scope: !115, file: !3, line: 5, type: !15)
!120 = !DILocalVariable(name: "size", arg: 4, scope: !115, file: !3, line: 5, type: !17)
!121 = !{i32 1, i32 1, i32 1, i32 0}
!122 = !{!"none", !"none", !"none", !"none"}
!123 = !{!"float4*", !"float4*", !"float4*", !"uint"}
!124 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"uint"}
!125 = !{!"restrict const", !"restrict const", !"restrict", !""}
!126 = !{i32 16, i32 16, i32 1}
!127 = !DILocation(line: 0, scope: !115)
!128 = !{!129}
!129 = distinct !{!129, !130, !"__clang_ocl_kern_imp_matmul: %a"}
!130 = distinct !{!130, !"__clang_ocl_kern_imp_matmul"}
!131 = !DILocation(line: 5, column: 117, scope: !115)
!132 = !{!133}
!133 = distinct !{!133, !130, !"__clang_ocl_kern_imp_matmul: %b"}
!134 = !{!135}
!135 = distinct !{!135, !130, !"__clang_ocl_kern_imp_matmul: %c"}
!136 = !DILocation(line: 0, scope: !2, inlinedAt: !137)
!137 = distinct !DILocation(line: 5, column: 117, scope: !115)
!138 = !DILocation(line: 7, column: 20, scope: !2, inlinedAt: !137)
!139 = !DILocation(line: 7, column: 41, scope: !2, inlinedAt: !137)
!140 = !DILocation(line: 8, column: 23, scope: !2, inlinedAt: !137)
!141 = !DILocation(line: 8, column: 39, scope: !2, inlinedAt: !137)
!142 = !DILocation(line: 8, column: 51, scope: !2, inlinedAt: !137)
!143 = !DILocation(line: 8, column: 67, scope: !2, inlinedAt: !137)
!144 = !DILocation(line: 8, column: 86, scope: !2, inlinedAt: !137)
!145 = !DILocation(line: 9, column: 12, scope: !2, inlinedAt: !137)
!146 = !DILocation(line: 0, scope: !94, inlinedAt: !137)
!147 = !DILocation(line: 11, column: 32, scope: !98, inlinedAt: !137)
!148 = !DILocation(line: 11, column: 5, scope: !94, inlinedAt: !137)
!149 = !DILocation(line: 0, scope: !104, inlinedAt: !137)
!150 = !DILocation(line: 26, column: 55, scope: !151, inlinedAt: !137)
!151 = distinct !DILexicalBlock(scope: !104, file: !3, line: 25, column: 5)
!152 = !DILocation(line: 26, column: 33, scope: !151, inlinedAt: !137)
!153 = !DILocation(line: 26, column: 48, scope: !151, inlinedAt: !137)
!154 = !DILocation(line: 26, column: 9, scope: !151, inlinedAt: !137)
!155 = !DILocation(line: 26, column: 53, scope: !151, inlinedAt: !137)
!156 = !{!113, !113, i64 0}
!157 = !{!129, !133}
!158 = !DILocation(line: 26, column: 26, scope: !151, inlinedAt: !137)
!159 = !DILocation(line: 27, column: 1, scope: !115)
!160 = !DILocation(line: 12, column: 33, scope: !97, inlinedAt: !137)
!161 = !DILocation(line: 12, column: 38, scope: !97, inlinedAt: !137)
!162 = !DILocation(line: 12, column: 52, scope: !97, inlinedAt: !137)
!163 = !DILocation(line: 12, column: 24, scope: !97, inlinedAt: !137)
!164 = !{!133, !135}
!165 = !{}
!166 = !DILocation(line: 12, column: 22, scope: !97, inlinedAt: !137)
!167 = !{!129, !133, !135}
!168 = !DILocation(line: 13, column: 53, scope: !97, inlinedAt: !137)
!169 = !DILocation(line: 13, column: 24, scope: !97, inlinedAt: !137)
!170 = !{!129, !135}
!171 = !DILocation(line: 13, column: 22, scope: !97, inlinedAt: !137)
!172 = !DILocation(line: 14, column: 9, scope: !97, inlinedAt: !137)
!173 = !{!"amdgpu-synchronize-as", !"local"}
!174 = !DILocation(line: 0, scope: !96, inlinedAt: !137)
!175 = !DILocation(line: 17, column: 35, scope: !100, inlinedAt: !137)
!176 = !DILocation(line: 0, scope: !100, inlinedAt: !137)
!177 = !DILocation(line: 17, column: 55, scope: !100, inlinedAt: !137)
!178 = !DILocation(line: 18, column: 23, scope: !100, inlinedAt: !137)
!179 = !DILocation(line: 18, column: 20, scope: !100, inlinedAt: !137)
!180 = !DILocation(line: 19, column: 23, scope: !100, inlinedAt: !137)
!181 = !DILocation(line: 19, column: 20, scope: !100, inlinedAt: !137)
!182 = !DILocation(line: 20, column: 23, scope: !100, inlinedAt: !137)
!183 = !DILocation(line: 20, column: 20, scope: !100, inlinedAt: !137)
!184 = !DILocation(line: 21, column: 23, scope: !100, inlinedAt: !137)
!185 = !DILocation(line: 21, column: 20, scope: !100, inlinedAt: !137)
!186 = !DILocation(line: 23, column: 9, scope: !97, inlinedAt: !137)
!187 = !DILocation(line: 11, column: 46, scope: !98, inlinedAt: !137)
!188 = distinct !{!188, !148, !189}
!189 = !DILocation(line: 24, column: 5, scope: !94, inlinedAt: !137)
!190 = distinct !DISubprogram(name: "nearest", scope: !191, file: !191, line: 5, type: !192, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !194)
!191 = !DIFile(filename: "./examples/kernels/nearest.cl", directory: ".", checksumkind: CSK_MD5, checksum: "41eee3f2ca31b4140f8b5457c5731cfd")
!192 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !193)
!193 = !{null, !6, !47, !17}
!194 = !{!195, !196, !197}
!195 = !DILocalVariable(name: "points", arg: 1, scope: !190, file: !191, line: 5, type: !6)
!196 = !DILocalVariable(name: "radius", arg: 2, scope: !190, file: !191, line: 5, type: !47)
!197 = !DILocalVariable(name: "count", arg: 3, scope: !190, file: !191, line: 5, type: !17)
!198 = !{i32 1, i32 1, i32 0}
!199 = !{!"none", !"none", !"none"}
!200 = !{!"float4*", !"float*", !"uint"}
!201 = !{!"float __attribute__((ext_vector_type(4)))*", !"float*", !"uint"}
!202 = !{!"restrict const", !"restrict", !""}
!203 = !{i32 256, i32 1, i32 1}
!204 = !DILocation(line: 0, scope: !190)
!205 = !{!206}
!206 = distinct !{!206, !207, !"__clang_ocl_kern_imp_nearest: %points"}
!207 = distinct !{!207, !"__clang_ocl_kern_imp_nearest"}
!208 = !DILocation(line: 5, column: 95, scope: !190)
!209 = !{!210}
!210 = distinct !{!210, !207, !"__clang_ocl_kern_imp_nearest: %radius"}
!211 = !DILocalVariable(name: "points", arg: 1, scope: !212, file: !191, line: 5, type: !6)
!212 = distinct !DISubprogram(name: "nearest", linkageName: "__clang_ocl_kern_imp_nearest", scope: !191, file: !191, line: 5, type: !192, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !213)
!213 = !{!211, !214, !215, !216, !217, !218, !221, !222, !223, !225, !227, !230, !231}
!214 = !DILocalVariable(name: "radius", arg: 2, scope: !212, file: !191, line: 5, type: !47)
!215 = !DILocalVariable(name: "count", arg: 3, scope: !212, file: !191, line: 5, type: !17)
!216 = !DILocalVariable(name: "index", scope: !212, file: !191, line: 6, type: !53)
!217 = !DILocalVariable(name: "query", scope: !212, file: !191, line: 7, type: !8)
!218 = !DILocalVariable(name: "best", scope: !212, file: !191, line: 8, type: !219)
!219 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 1024, elements: !220)
!220 = !{!80}
!221 = !DILocalVariable(name: "limit", scope: !212, file: !191, line: 9, type: !12)
!222 = !DILocalVariable(name: "worst", scope: !212, file: !191, line: 10, type: !17)
!223 = !DILocalVariable(name: "slot", scope: !224, file: !191, line: 12, type: !17)
!224 = distinct !DILexicalBlock(scope: !212, file: !191, line: 12, column: 5)
!225 = !DILocalVariable(name: "other", scope: !226, file: !191, line: 14, type: !17)
!226 = distinct !DILexicalBlock(scope: !212, file: !191, line: 14, column: 5)
!227 = !DILocalVariable(name: "offset", scope: !228, file: !191, line: 15, type: !8)
!228 = distinct !DILexicalBlock(scope: !229, file: !191, line: 14, column: 50)
!229 = distinct !DILexicalBlock(scope: !226, file: !191, line: 14, column: 5)
!230 = !DILocalVariable(name: "distance", scope: !228, file: !191, line: 16, type: !46)
!231 = !DILocalVariable(name: "slot", scope: !232, file: !191, line: 20, type: !17)
!232 = distinct !DILexicalBlock(scope: !228, file: !191, line: 20, column: 9)
!233 = !DILocation(line: 0, scope: !212, inlinedAt: !234)
!234 = distinct !DILocation(line: 5, column: 95, scope: !190)
!235 = !DILocation(line: 6, column: 24, scope: !212, inlinedAt: !234)
!236 = !DILocation(line: 6, column: 40, scope: !212, inlinedAt: !234)
!237 = !DILocation(line: 6, column: 48, scope: !212, inlinedAt: !234)
!238 = !DILocation(line: 6, column: 46, scope: !212, inlinedAt: !234)
!239 = !DILocation(line: 7, column: 26, scope: !212, inlinedAt: !234)
!240 = !DILocation(line: 8, column: 11, scope: !212, inlinedAt: !234)
!241 = !DILocation(line: 0, scope: !226, inlinedAt: !234)
!242 = !DILocation(line: 14, column: 32, scope: !229, inlinedAt: !234)
!243 = !DILocation(line: 14, column: 5, scope: !226, inlinedAt: !234)
!244 = !DILocation(line: 15, column: 31, scope: !228, inlinedAt: !234)
!245 = !DILocation(line: 15, column: 45, scope: !228, inlinedAt: !234)
!246 = !DILocation(line: 0, scope: !228, inlinedAt: !234)
!247 = !DILocation(line: 16, column: 32, scope: !228, inlinedAt: !234)
!248 = !DILocation(line: 16, column: 54, scope: !228, inlinedAt: !234)
!249 = !DILocation(line: 16, column: 63, scope: !228, inlinedAt: !234)
!250 = !DILocation(line: 16, column: 52, scope: !228, inlinedAt: !234)
!251 = !DILocation(line: 16, column: 76, scope: !228, inlinedAt: !234)
!252 = !DILocation(line: 16, column: 74, scope: !228, inlinedAt: !234)
!253 = !DILocation(line: 17, column: 19, scope: !254, inlinedAt: !234)
!254 = distinct !DILexicalBlock(scope: !228, file: !191, line: 17, column: 13)
!255 = !DILocation(line: 17, column: 28, scope: !254, inlinedAt: !234)
!256 = !DILocation(line: 19, column: 21, scope: !228, inlinedAt: !234)
!257 = !DILocation(line: 0, scope: !232, inlinedAt: !234)
!258 = !DILocation(line: 21, column: 21, scope: !259, inlinedAt: !234)
!259 = distinct !DILexicalBlock(scope: !260, file: !191, line: 20, column: 47)
!260 = distinct !DILexicalBlock(scope: !232, file: !191, line: 20, column: 9)
!261 = !DILocation(line: 21, column: 32, scope: !259, inlinedAt: !234)
!262 = !DILocation(line: 22, column: 21, scope: !259, inlinedAt: !234)
!263 = !DILocation(line: 14, column: 46, scope: !229, inlinedAt: !234)
!264 = !DILocation(line: 10, column: 10, scope: !212, inlinedAt: !234)
!265 = distinct !{!265, !243, !266}
!266 = !DILocation(line: 24, column: 5, scope: !226, inlinedAt: !234)
!267 = !DILocation(line: 9, column: 11, scope: !212, inlinedAt: !234)
!268 = !DILocation(line: 25, column: 5, scope: !212, inlinedAt: !234)
!269 = !DILocation(line: 25, column: 19, scope: !212, inlinedAt: !234)
!270 = !{!271, !271, i64 0}
!271 = !{!"float", !113, i64 0}
!272 = !DILocation(line: 26, column: 1, scope: !190)
!273 = distinct !DISubprogram(name: "reduce", scope: !41, file: !41, line: 3, type: !42, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !274)
!274 = !{!275, !276}
!275 = !DILocalVariable(name: "values", arg: 1, scope: !273, file: !41, line: 3, type: !44)
!276 = !DILocalVariable(name: "sums", arg: 2, scope: !273, file: !41, line: 3, type: !47)
!277 = !{i32 1, i32 1}
!278 = !{!"none", !"none"}
!279 = !{!"float*", !"float*"}
!280 = !{!"restrict const", !"restrict"}
!281 = !DILocation(line: 0, scope: !273)
!282 = !{!283}
!283 = distinct !{!283, !284, !"__clang_ocl_kern_imp_reduce: %values"}
!284 = distinct !{!284, !"__clang_ocl_kern_imp_reduce"}
!285 = !DILocation(line: 3, column: 79, scope: !273)
!286 = !{!287}
!287 = distinct !{!287, !284, !"__clang_ocl_kern_imp_reduce: %sums"}
!288 = !DILocation(line: 0, scope: !40, inlinedAt: !289)
!289 = distinct !DILocation(line: 3, column: 79, scope: !273)
!290 = !DILocation(line: 5, column: 23, scope: !40, inlinedAt: !289)
!291 = !DILocation(line: 5, column: 48, scope: !40, inlinedAt: !289)
!292 = !DILocation(line: 7, column: 34, scope: !40, inlinedAt: !289)
!293 = !DILocation(line: 7, column: 40, scope: !40, inlinedAt: !289)
!294 = !DILocation(line: 7, column: 21, scope: !40, inlinedAt: !289)
!295 = !DILocation(line: 7, column: 5, scope: !40, inlinedAt: !289)
!296 = !DILocation(line: 7, column: 19, scope: !40, inlinedAt: !289)
!297 = !{!283, !287}
!298 = !DILocation(line: 0, scope: !56, inlinedAt: !289)
!299 = !DILocation(line: 9, column: 9, scope: !300, inlinedAt: !289)
!300 = distinct !DILexicalBlock(scope: !301, file: !41, line: 8, column: 51)
!301 = distinct !DILexicalBlock(scope: !56, file: !41, line: 8, column: 5)
!302 = !DILocation(line: 10, column: 18, scope: !303, inlinedAt: !289)
!303 = distinct !DILexicalBlock(scope: !300, file: !41, line: 10, column: 13)
!304 = !DILocation(line: 11, column: 30, scope: !303, inlinedAt: !289)
!305 = !DILocation(line: 11, column: 27, scope: !303, inlinedAt: !289)
!306 = !DILocation(line: 11, column: 13, scope: !303, inlinedAt: !289)
!307 = !DILocation(line: 14, column: 23, scope: !308, inlinedAt: !289)
!308 = distinct !DILexicalBlock(scope: !40, file: !41, line: 13, column: 9)
!309 = !DILocation(line: 14, column: 21, scope: !308, inlinedAt: !289)
!310 = !DILocation(line: 14, column: 9, scope: !308, inlinedAt: !289)
!311 = !DILocation(line: 15, column: 1, scope: !273)
!312 = distinct !DISubprogram(name: "transpose", scope: !63, file: !63, line: 6, type: !64, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !313)
!313 = !{!314, !315, !316}
!314 = !DILocalVariable(name: "in", arg: 1, scope: !312, file: !63, line: 6, type: !44)
!315 = !DILocalVariable(name: "out", arg: 2, scope: !312, file: !63, line: 6, type: !47)
!316 = !DILocalVariable(name: "size", arg: 3, scope: !312, file: !63, line: 6, type: !17)
!317 = !{!"float*", !"float*", !"uint"}
!318 = !{i32 32, i32 8, i32 1}
!319 = !DILocation(line: 0, scope: !312)
!320 = !{!321}
!321 = distinct !{!321, !322, !"__clang_ocl_kern_imp_transpose: %in"}
!322 = distinct !{!322, !"__clang_ocl_kern_imp_transpose"}
!323 = !DILocation(line: 6, column: 88, scope: !312)
!324 = !{!325}
!325 = distinct !{!325, !322, !"__clang_ocl_kern_imp_transpose: %out"}
!326 = !DILocation(line: 0, scope: !62, inlinedAt: !327)
!327 = distinct !DILocation(line: 6, column: 88, scope: !312)
!328 = !DILocation(line: 8, column: 20, scope: !62, inlinedAt: !327)
!329 = !DILocation(line: 8, column: 41, scope: !62, inlinedAt: !327)
!330 = !DILocation(line: 9, column: 23, scope: !62, inlinedAt: !327)
!331 = !DILocation(line: 9, column: 39, scope: !62, inlinedAt: !327)
!332 = !DILocation(line: 9, column: 53, scope: !62, inlinedAt: !327)
!333 = !DILocation(line: 9, column: 69, scope: !62, inlinedAt: !327)
!334 = !DILocation(line: 0, scope: !75, inlinedAt: !327)
!335 = !DILocation(line: 11, column: 10, scope: !75, inlinedAt: !327)
!336 = !DILocation(line: 12, column: 47, scope: !337, inlinedAt: !327)
!337 = distinct !DILexicalBlock(scope: !75, file: !63, line: 11, column: 5)
!338 = !DILocation(line: 12, column: 61, scope: !337, inlinedAt: !327)
!339 = !DILocation(line: 12, column: 28, scope: !337, inlinedAt: !327)
!340 = !DILocation(line: 12, column: 26, scope: !337, inlinedAt: !327)
!341 = !{!321, !325}
!342 = !DILocation(line: 12, column: 40, scope: !337, inlinedAt: !327)
!343 = !DILocation(line: 12, column: 9, scope: !337, inlinedAt: !327)
!344 = !DILocation(line: 13, column: 5, scope: !62, inlinedAt: !327)
!345 = !DILocation(line: 0, scope: !77, inlinedAt: !327)
!346 = !DILocation(line: 16, column: 50, scope: !347, inlinedAt: !327)
!347 = distinct !DILexicalBlock(scope: !77, file: !63, line: 15, column: 5)
!348 = !DILocation(line: 16, column: 30, scope: !347, inlinedAt: !327)
!349 = !DILocation(line: 16, column: 43, scope: !347, inlinedAt: !327)
!350 = !DILocation(line: 16, column: 9, scope: !347, inlinedAt: !327)
!351 = !DILocation(line: 16, column: 48, scope: !347, inlinedAt: !327)
!352 = !DILocation(line: 16, column: 23, scope: !347, inlinedAt: !327)
!353 = !DILocation(line: 17, column: 1, scope: !312)
!354 = distinct !DISubprogram(name: "vote", scope: !355, file: !355, line: 5, type: !356, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !365)
!355 = !DIFile(filename: "./examples/kernels/vote.cl", directory: ".", checksumkind: CSK_MD5, checksum: "9e46a74c49624986795f4cb77bdb6d6b")
!356 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !357)
!357 = !{null, !358, !363, !17, !17}
!358 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !359)
!359 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !360, size: 64)
!360 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !361)
!361 = !DIDerivedType(tag: DW_TAG_typedef, name: "uchar", file: !10, line: 28, baseType: !362)
!362 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!363 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !364)
!364 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !361, size: 64)
!365 = !{!366, !367, !368, !369}
!366 = !DILocalVariable(name: "ballots", arg: 1, scope: !354, file: !355, line: 5, type: !358)
!367 = !DILocalVariable(name: "winners", arg: 2, scope: !354, file: !355, line: 5, type: !363)
!368 = !DILocalVariable(name: "samples", arg: 3, scope: !354, file: !355, line: 5, type: !17)
!369 = !DILocalVariable(name: "trees", arg: 4, scope: !354, file: !355, line: 5, type: !17)
!370 = !{i32 1, i32 1, i32 0, i32 0}
!371 = !{!"uchar*", !"uchar*", !"uint", !"uint"}
!372 = !{!"restrict const", !"restrict", !"", !""}
!373 = !DILocation(line: 0, scope: !354)
!374 = !{!375}
!375 = distinct !{!375, !376, !"__clang_ocl_kern_imp_vote: %ballots"}
!376 = distinct !{!376, !"__clang_ocl_kern_imp_vote"}
!377 = !DILocation(line: 5, column: 107, scope: !354)
!378 = !{!379}
!379 = distinct !{!379, !376, !"__clang_ocl_kern_imp_vote: %winners"}
!380 = !DILocalVariable(name: "ballots", arg: 1, scope: !381, file: !355, line: 5, type: !358)
!381 = distinct !DISubprogram(name: "vote", linkageName: "__clang_ocl_kern_imp_vote", scope: !355, file: !355, line: 5, type: !356, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !382)
!382 = !{!380, !383, !384, !385, !386, !387, !391, !392, !393, !395}
!383 = !DILocalVariable(name: "winners", arg: 2, scope: !381, file: !355, line: 5, type: !363)
!384 = !DILocalVariable(name: "samples", arg: 3, scope: !381, file: !355, line: 5, type: !17)
!385 = !DILocalVariable(name: "trees", arg: 4, scope: !381, file: !355, line: 5, type: !17)
!386 = !DILocalVariable(name: "sample", scope: !381, file: !355, line: 6, type: !53)
!387 = !DILocalVariable(name: "counts", scope: !381, file: !355, line: 7, type: !388)
!388 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, size: 2048, elements: !389)
!389 = !{!390}
!390 = !DISubrange(count: 64)
!391 = !DILocalVariable(name: "winner", scope: !381, file: !355, line: 8, type: !17)
!392 = !DILocalVariable(name: "most", scope: !381, file: !355, line: 8, type: !17)
!393 = !DILocalVariable(name: "tree", scope: !394, file: !355, line: 10, type: !17)
!394 = distinct !DILexicalBlock(scope: !381, file: !355, line: 10, column: 5)
!395 = !DILocalVariable(name: "class", scope: !396, file: !355, line: 11, type: !53)
!396 = distinct !DILexicalBlock(scope: !397, file: !355, line: 10, column: 47)
!397 = distinct !DILexicalBlock(scope: !394, file: !355, line: 10, column: 5)
!398 = !DILocation(line: 0, scope: !381, inlinedAt: !399)
!399 = distinct !DILocation(line: 5, column: 107, scope: !354)
!400 = !DILocation(line: 6, column: 25, scope: !381, inlinedAt: !399)
!401 = !DILocation(line: 6, column: 41, scope: !381, inlinedAt: !399)
!402 = !DILocation(line: 6, column: 49, scope: !381, inlinedAt: !399)
!403 = !DILocation(line: 6, column: 47, scope: !381, inlinedAt: !399)
!404 = !DILocation(line: 7, column: 5, scope: !381, inlinedAt: !399)
!405 = !{!375, !379}
!406 = !DILocation(line: 7, column: 10, scope: !381, inlinedAt: !399)
!407 = !DILocation(line: 0, scope: !394, inlinedAt: !399)
!408 = !DILocation(line: 10, column: 30, scope: !397, inlinedAt: !399)
!409 = !DILocation(line: 10, column: 5, scope: !394, inlinedAt: !399)
!410 = !DILocation(line: 11, column: 41, scope: !396, inlinedAt: !399)
!411 = !DILocation(line: 11, column: 51, scope: !396, inlinedAt: !399)
!412 = !DILocation(line: 11, column: 28, scope: !396, inlinedAt: !399)
!413 = !DILocation(line: 11, column: 61, scope: !396, inlinedAt: !399)
!414 = !DILocation(line: 0, scope: !396, inlinedAt: !399)
!415 = !DILocation(line: 12, column: 15, scope: !416, inlinedAt: !399)
!416 = distinct !DILexicalBlock(scope: !396, file: !355, line: 12, column: 13)
!417 = !DILocation(line: 12, column: 13, scope: !416, inlinedAt: !399)
!418 = !DILocation(line: 12, column: 29, scope: !416, inlinedAt: !399)
!419 = !DILocation(line: 10, column: 43, scope: !397, inlinedAt: !399)
!420 = distinct !{!420, !409, !421}
!421 = !DILocation(line: 16, column: 5, scope: !394, inlinedAt: !399)
!422 = !DILocation(line: 17, column: 23, scope: !381, inlinedAt: !399)
!423 = !DILocation(line: 17, column: 5, scope: !381, inlinedAt: !399)
!424 = !DILocation(line: 17, column: 21, scope: !381, inlinedAt: !399)
!425 = !DILocation(line: 18, column: 1, scope: !381, inlinedAt: !399)
!426 = !DILocation(line: 18, column: 1, scope: !354)
