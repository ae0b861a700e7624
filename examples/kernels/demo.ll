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

; Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: readwrite, target_mem0: none, target_mem1: none)
define protected amdgpu_kernel void @nearest(ptr addrspace(1) noalias noundef readonly align 16 captures(none) %points, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %radius, i32 noundef %count) local_unnamed_addr #1 !dbg !190 !kernel_arg_addr_space !198 !kernel_arg_access_qual !199 !kernel_arg_type !200 !kernel_arg_base_type !201 !kernel_arg_type_qual !202 !reqd_work_group_size !203 {
entry:
  %best.i.sroa.0 = alloca float, align 4, addrspace(5)
  %best.i.sroa.5 = alloca float, align 4, addrspace(5)
  %best.i.sroa.9 = alloca float, align 4, addrspace(5)
  %best.i.sroa.13 = alloca float, align 4, addrspace(5)
  %best.i.sroa.17 = alloca float, align 4, addrspace(5)
  %best.i.sroa.21 = alloca float, align 4, addrspace(5)
  %best.i.sroa.25 = alloca float, align 4, addrspace(5)
  %best.i.sroa.29 = alloca float, align 4, addrspace(5)
  %best.i.sroa.33 = alloca float, align 4, addrspace(5)
  %best.i.sroa.37 = alloca float, align 4, addrspace(5)
  %best.i.sroa.41 = alloca float, align 4, addrspace(5)
  %best.i.sroa.45 = alloca float, align 4, addrspace(5)
  %best.i.sroa.49 = alloca float, align 4, addrspace(5)
  %best.i.sroa.53 = alloca float, align 4, addrspace(5)
  %best.i.sroa.57 = alloca float, align 4, addrspace(5)
  %best.i.sroa.61 = alloca float, align 4, addrspace(5)
  %best.i.sroa.65 = alloca float, align 4, addrspace(5)
  %best.i.sroa.69 = alloca float, align 4, addrspace(5)
  %best.i.sroa.73 = alloca float, align 4, addrspace(5)
  %best.i.sroa.77 = alloca float, align 4, addrspace(5)
  %best.i.sroa.81 = alloca float, align 4, addrspace(5)
  %best.i.sroa.85 = alloca float, align 4, addrspace(5)
  %best.i.sroa.89 = alloca float, align 4, addrspace(5)
  %best.i.sroa.93 = alloca float, align 4, addrspace(5)
  %best.i.sroa.97 = alloca float, align 4, addrspace(5)
  %best.i.sroa.101 = alloca float, align 4, addrspace(5)
  %best.i.sroa.105 = alloca float, align 4, addrspace(5)
  %best.i.sroa.109 = alloca float, align 4, addrspace(5)
  %best.i.sroa.113 = alloca float, align 4, addrspace(5)
  %best.i.sroa.117 = alloca float, align 4, addrspace(5)
  %best.i.sroa.121 = alloca float, align 4, addrspace(5)
  %best.i.sroa.125 = alloca float, align 4, addrspace(5)
  %best.i.sroa.129 = alloca float, align 4, addrspace(5)
  %best.i.sroa.133 = alloca float, align 4, addrspace(5)
  %best.i.sroa.137 = alloca float, align 4, addrspace(5)
  %best.i.sroa.141 = alloca float, align 4, addrspace(5)
  %best.i.sroa.145 = alloca float, align 4, addrspace(5)
  %best.i.sroa.149 = alloca float, align 4, addrspace(5)
  %best.i.sroa.153 = alloca float, align 4, addrspace(5)
  %best.i.sroa.157 = alloca float, align 4, addrspace(5)
    #dbg_value(ptr addrspace(1) %points, !195, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
    #dbg_value(ptr addrspace(1) %radius, !196, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
    #dbg_value(i32 %count, !197, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !204)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !205), !dbg !208
  tail call void @llvm.experimental.noalias.scope.decl(metadata !209), !dbg !208
    #dbg_value(ptr addrspace(1) %points, !211, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !231)
    #dbg_value(ptr addrspace(1) %radius, !214, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !231)
    #dbg_value(i32 %count, !215, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !231)
  %0 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !233
  %mul.i = shl i32 %0, 8, !dbg !234
  %1 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !235
  %add.i = add i32 %mul.i, %1, !dbg !236
    #dbg_value(i32 %add.i, !216, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !231)
  %idxprom.i = zext i32 %add.i to i64, !dbg !237
  %arrayidx.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %points, i64 %idxprom.i, !dbg !237
  %2 = load <4 x float>, ptr addrspace(1) %arrayidx.i, align 16, !dbg !237, !tbaa !156, !alias.scope !205, !noalias !209, !amdgpu.noclobber !165
    #dbg_value(<4 x float> %2, !217, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !231)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.0), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.5), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.9), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.13), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.17), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.21), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.25), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.29), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.33), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.37), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.41), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.45), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.49), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.53), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.57), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.61), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.65), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.69), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.73), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.77), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.81), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.85), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.89), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.93), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.97), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.101), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.105), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.109), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.113), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.117), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.121), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.125), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.129), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.133), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.137), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.141), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.145), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.149), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.153), !dbg !238
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %best.i.sroa.157), !dbg !238
    #dbg_value(i32 0, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
    #dbg_value(i32 0, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.0, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 1, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.5, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 2, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.9, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 3, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.13, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 4, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.17, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 5, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.21, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 6, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.25, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 7, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.29, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 8, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.33, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 9, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.37, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 10, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.41, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 11, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.45, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 12, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.49, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 13, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.53, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 14, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.57, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 15, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.61, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 16, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.65, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 17, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.69, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 18, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.73, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 19, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.77, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 20, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.81, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 21, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.85, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 22, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.89, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 23, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.93, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 24, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.97, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 25, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.101, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 26, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.105, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 27, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.109, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 28, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.113, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 29, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.117, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 30, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.121, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 31, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.125, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 32, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.129, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 33, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.133, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 34, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.137, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 35, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.141, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 36, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.145, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 37, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.149, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 38, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.153, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 39, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
  store float 0x7FF0000000000000, ptr addrspace(5) %best.i.sroa.157, align 4, !dbg !240, !tbaa !242, !noalias !244
    #dbg_value(i32 40, !222, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !239)
    #dbg_value(i32 0, !224, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !245)
  %cmp4.i3.not = icmp eq i32 %count, 0, !dbg !246
  br i1 %cmp4.i3.not, label %__clang_ocl_kern_imp_nearest.exit, label %for.body6.i, !dbg !247

for.body6.i:                                      ; preds = %cleanup.i, %entry
  %other.0.i4 = phi i32 [ %inc34.i, %cleanup.i ], [ 0, %entry ]
    #dbg_value(i32 %other.0.i4, !224, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !245)
  %idxprom7.i = zext i32 %other.0.i4 to i64, !dbg !248
  %arrayidx8.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %points, i64 %idxprom7.i, !dbg !248
  %3 = load <4 x float>, ptr addrspace(1) %arrayidx8.i, align 16, !dbg !248, !tbaa !156, !alias.scope !205, !noalias !209, !amdgpu.noclobber !165
  %sub.i = fsub <4 x float> %3, %2, !dbg !249
    #dbg_value(<4 x float> %sub.i, !226, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %4 = extractelement <4 x float> %sub.i, i64 0, !dbg !251
  %5 = extractelement <4 x float> %sub.i, i64 1, !dbg !252
  %mul10.i = fmul float %5, %5, !dbg !253
  %6 = tail call float @llvm.fmuladd.f32(float %4, float %4, float %mul10.i), !dbg !254
  %7 = extractelement <4 x float> %sub.i, i64 2, !dbg !255
  %8 = tail call float @llvm.fmuladd.f32(float %7, float %7, float %6), !dbg !256
    #dbg_value(float %8, !229, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %cmp12.i = icmp ne i32 %other.0.i4, %add.i, !dbg !257
  %best.i.sroa.157.0.best.i.sroa.157.0.best.i.sroa.157.156.44 = load float, ptr addrspace(5) %best.i.sroa.157, align 4, !noalias !244
  %cmp14.i = fcmp ult float %8, %best.i.sroa.157.0.best.i.sroa.157.0.best.i.sroa.157.156.44
  %or.cond.i = select i1 %cmp12.i, i1 %cmp14.i, i1 false, !dbg !259
  br i1 %or.cond.i, label %land.rhs.i.preheader, label %cleanup.i, !dbg !259

land.rhs.i.preheader:                             ; preds = %for.body6.i
    #dbg_value(i32 39, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.153.0.best.i.sroa.153.0.best.i.sroa.153.152. = load float, ptr addrspace(5) %best.i.sroa.153, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i = fcmp ogt float %best.i.sroa.153.0.best.i.sroa.153.0.best.i.sroa.153.152., %8, !dbg !263
  br i1 %cmp21.i, label %for.body22.i, label %for.end29.i, !dbg !264

for.body22.i:                                     ; preds = %land.rhs.i.preheader
  store float %best.i.sroa.153.0.best.i.sroa.153.0.best.i.sroa.153.152., ptr addrspace(5) %best.i.sroa.157, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 38, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.149.0.best.i.sroa.149.0.best.i.sroa.149.148. = load float, ptr addrspace(5) %best.i.sroa.149, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.1 = fcmp ogt float %best.i.sroa.149.0.best.i.sroa.149.0.best.i.sroa.149.148., %8, !dbg !263
  br i1 %cmp21.i.1, label %for.body22.i.1, label %for.end29.i, !dbg !264

for.body22.i.1:                                   ; preds = %for.body22.i
  store float %best.i.sroa.149.0.best.i.sroa.149.0.best.i.sroa.149.148., ptr addrspace(5) %best.i.sroa.153, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 37, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.145.0.best.i.sroa.145.0.best.i.sroa.145.144. = load float, ptr addrspace(5) %best.i.sroa.145, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.2 = fcmp ogt float %best.i.sroa.145.0.best.i.sroa.145.0.best.i.sroa.145.144., %8, !dbg !263
  br i1 %cmp21.i.2, label %for.body22.i.2, label %for.end29.i, !dbg !264

for.body22.i.2:                                   ; preds = %for.body22.i.1
  store float %best.i.sroa.145.0.best.i.sroa.145.0.best.i.sroa.145.144., ptr addrspace(5) %best.i.sroa.149, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 36, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.141.0.best.i.sroa.141.0.best.i.sroa.141.140. = load float, ptr addrspace(5) %best.i.sroa.141, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.3 = fcmp ogt float %best.i.sroa.141.0.best.i.sroa.141.0.best.i.sroa.141.140., %8, !dbg !263
  br i1 %cmp21.i.3, label %for.body22.i.3, label %for.end29.i, !dbg !264

for.body22.i.3:                                   ; preds = %for.body22.i.2
  store float %best.i.sroa.141.0.best.i.sroa.141.0.best.i.sroa.141.140., ptr addrspace(5) %best.i.sroa.145, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 35, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.137.0.best.i.sroa.137.0.best.i.sroa.137.136. = load float, ptr addrspace(5) %best.i.sroa.137, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.4 = fcmp ogt float %best.i.sroa.137.0.best.i.sroa.137.0.best.i.sroa.137.136., %8, !dbg !263
  br i1 %cmp21.i.4, label %for.body22.i.4, label %for.end29.i, !dbg !264

for.body22.i.4:                                   ; preds = %for.body22.i.3
  store float %best.i.sroa.137.0.best.i.sroa.137.0.best.i.sroa.137.136., ptr addrspace(5) %best.i.sroa.141, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 34, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.133.0.best.i.sroa.133.0.best.i.sroa.133.132. = load float, ptr addrspace(5) %best.i.sroa.133, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.5 = fcmp ogt float %best.i.sroa.133.0.best.i.sroa.133.0.best.i.sroa.133.132., %8, !dbg !263
  br i1 %cmp21.i.5, label %for.body22.i.5, label %for.end29.i, !dbg !264

for.body22.i.5:                                   ; preds = %for.body22.i.4
  store float %best.i.sroa.133.0.best.i.sroa.133.0.best.i.sroa.133.132., ptr addrspace(5) %best.i.sroa.137, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 33, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.129.0.best.i.sroa.129.0.best.i.sroa.129.128. = load float, ptr addrspace(5) %best.i.sroa.129, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.6 = fcmp ogt float %best.i.sroa.129.0.best.i.sroa.129.0.best.i.sroa.129.128., %8, !dbg !263
  br i1 %cmp21.i.6, label %for.body22.i.6, label %for.end29.i, !dbg !264

for.body22.i.6:                                   ; preds = %for.body22.i.5
  store float %best.i.sroa.129.0.best.i.sroa.129.0.best.i.sroa.129.128., ptr addrspace(5) %best.i.sroa.133, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 32, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.125.0.best.i.sroa.125.0.best.i.sroa.125.124. = load float, ptr addrspace(5) %best.i.sroa.125, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.7 = fcmp ogt float %best.i.sroa.125.0.best.i.sroa.125.0.best.i.sroa.125.124., %8, !dbg !263
  br i1 %cmp21.i.7, label %for.body22.i.7, label %for.end29.i, !dbg !264

for.body22.i.7:                                   ; preds = %for.body22.i.6
  store float %best.i.sroa.125.0.best.i.sroa.125.0.best.i.sroa.125.124., ptr addrspace(5) %best.i.sroa.129, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 31, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.121.0.best.i.sroa.121.0.best.i.sroa.121.120. = load float, ptr addrspace(5) %best.i.sroa.121, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.8 = fcmp ogt float %best.i.sroa.121.0.best.i.sroa.121.0.best.i.sroa.121.120., %8, !dbg !263
  br i1 %cmp21.i.8, label %for.body22.i.8, label %for.end29.i, !dbg !264

for.body22.i.8:                                   ; preds = %for.body22.i.7
  store float %best.i.sroa.121.0.best.i.sroa.121.0.best.i.sroa.121.120., ptr addrspace(5) %best.i.sroa.125, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 30, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.117.0.best.i.sroa.117.0.best.i.sroa.117.116. = load float, ptr addrspace(5) %best.i.sroa.117, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.9 = fcmp ogt float %best.i.sroa.117.0.best.i.sroa.117.0.best.i.sroa.117.116., %8, !dbg !263
  br i1 %cmp21.i.9, label %for.body22.i.9, label %for.end29.i, !dbg !264

for.body22.i.9:                                   ; preds = %for.body22.i.8
  store float %best.i.sroa.117.0.best.i.sroa.117.0.best.i.sroa.117.116., ptr addrspace(5) %best.i.sroa.121, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 29, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.113.0.best.i.sroa.113.0.best.i.sroa.113.112. = load float, ptr addrspace(5) %best.i.sroa.113, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.10 = fcmp ogt float %best.i.sroa.113.0.best.i.sroa.113.0.best.i.sroa.113.112., %8, !dbg !263
  br i1 %cmp21.i.10, label %for.body22.i.10, label %for.end29.i, !dbg !264

for.body22.i.10:                                  ; preds = %for.body22.i.9
  store float %best.i.sroa.113.0.best.i.sroa.113.0.best.i.sroa.113.112., ptr addrspace(5) %best.i.sroa.117, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 28, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.109.0.best.i.sroa.109.0.best.i.sroa.109.108. = load float, ptr addrspace(5) %best.i.sroa.109, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.11 = fcmp ogt float %best.i.sroa.109.0.best.i.sroa.109.0.best.i.sroa.109.108., %8, !dbg !263
  br i1 %cmp21.i.11, label %for.body22.i.11, label %for.end29.i, !dbg !264

for.body22.i.11:                                  ; preds = %for.body22.i.10
  store float %best.i.sroa.109.0.best.i.sroa.109.0.best.i.sroa.109.108., ptr addrspace(5) %best.i.sroa.113, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 27, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.105.0.best.i.sroa.105.0.best.i.sroa.105.104. = load float, ptr addrspace(5) %best.i.sroa.105, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.12 = fcmp ogt float %best.i.sroa.105.0.best.i.sroa.105.0.best.i.sroa.105.104., %8, !dbg !263
  br i1 %cmp21.i.12, label %for.body22.i.12, label %for.end29.i, !dbg !264

for.body22.i.12:                                  ; preds = %for.body22.i.11
  store float %best.i.sroa.105.0.best.i.sroa.105.0.best.i.sroa.105.104., ptr addrspace(5) %best.i.sroa.109, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 26, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.101.0.best.i.sroa.101.0.best.i.sroa.101.100. = load float, ptr addrspace(5) %best.i.sroa.101, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.13 = fcmp ogt float %best.i.sroa.101.0.best.i.sroa.101.0.best.i.sroa.101.100., %8, !dbg !263
  br i1 %cmp21.i.13, label %for.body22.i.13, label %for.end29.i, !dbg !264

for.body22.i.13:                                  ; preds = %for.body22.i.12
  store float %best.i.sroa.101.0.best.i.sroa.101.0.best.i.sroa.101.100., ptr addrspace(5) %best.i.sroa.105, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 25, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.97.0.best.i.sroa.97.0.best.i.sroa.97.96. = load float, ptr addrspace(5) %best.i.sroa.97, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.14 = fcmp ogt float %best.i.sroa.97.0.best.i.sroa.97.0.best.i.sroa.97.96., %8, !dbg !263
  br i1 %cmp21.i.14, label %for.body22.i.14, label %for.end29.i, !dbg !264

for.body22.i.14:                                  ; preds = %for.body22.i.13
  store float %best.i.sroa.97.0.best.i.sroa.97.0.best.i.sroa.97.96., ptr addrspace(5) %best.i.sroa.101, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 24, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.93.0.best.i.sroa.93.0.best.i.sroa.93.92. = load float, ptr addrspace(5) %best.i.sroa.93, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.15 = fcmp ogt float %best.i.sroa.93.0.best.i.sroa.93.0.best.i.sroa.93.92., %8, !dbg !263
  br i1 %cmp21.i.15, label %for.body22.i.15, label %for.end29.i, !dbg !264

for.body22.i.15:                                  ; preds = %for.body22.i.14
  store float %best.i.sroa.93.0.best.i.sroa.93.0.best.i.sroa.93.92., ptr addrspace(5) %best.i.sroa.97, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 23, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.89.0.best.i.sroa.89.0.best.i.sroa.89.88. = load float, ptr addrspace(5) %best.i.sroa.89, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.16 = fcmp ogt float %best.i.sroa.89.0.best.i.sroa.89.0.best.i.sroa.89.88., %8, !dbg !263
  br i1 %cmp21.i.16, label %for.body22.i.16, label %for.end29.i, !dbg !264

for.body22.i.16:                                  ; preds = %for.body22.i.15
  store float %best.i.sroa.89.0.best.i.sroa.89.0.best.i.sroa.89.88., ptr addrspace(5) %best.i.sroa.93, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 22, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.85.0.best.i.sroa.85.0.best.i.sroa.85.84. = load float, ptr addrspace(5) %best.i.sroa.85, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.17 = fcmp ogt float %best.i.sroa.85.0.best.i.sroa.85.0.best.i.sroa.85.84., %8, !dbg !263
  br i1 %cmp21.i.17, label %for.body22.i.17, label %for.end29.i, !dbg !264

for.body22.i.17:                                  ; preds = %for.body22.i.16
  store float %best.i.sroa.85.0.best.i.sroa.85.0.best.i.sroa.85.84., ptr addrspace(5) %best.i.sroa.89, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 21, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.81.0.best.i.sroa.81.0.best.i.sroa.81.80. = load float, ptr addrspace(5) %best.i.sroa.81, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.18 = fcmp ogt float %best.i.sroa.81.0.best.i.sroa.81.0.best.i.sroa.81.80., %8, !dbg !263
  br i1 %cmp21.i.18, label %for.body22.i.18, label %for.end29.i, !dbg !264

for.body22.i.18:                                  ; preds = %for.body22.i.17
  store float %best.i.sroa.81.0.best.i.sroa.81.0.best.i.sroa.81.80., ptr addrspace(5) %best.i.sroa.85, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 20, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.77.0.best.i.sroa.77.0.best.i.sroa.77.76. = load float, ptr addrspace(5) %best.i.sroa.77, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.19 = fcmp ogt float %best.i.sroa.77.0.best.i.sroa.77.0.best.i.sroa.77.76., %8, !dbg !263
  br i1 %cmp21.i.19, label %for.body22.i.19, label %for.end29.i, !dbg !264

for.body22.i.19:                                  ; preds = %for.body22.i.18
  store float %best.i.sroa.77.0.best.i.sroa.77.0.best.i.sroa.77.76., ptr addrspace(5) %best.i.sroa.81, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 19, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.73.0.best.i.sroa.73.0.best.i.sroa.73.72. = load float, ptr addrspace(5) %best.i.sroa.73, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.20 = fcmp ogt float %best.i.sroa.73.0.best.i.sroa.73.0.best.i.sroa.73.72., %8, !dbg !263
  br i1 %cmp21.i.20, label %for.body22.i.20, label %for.end29.i, !dbg !264

for.body22.i.20:                                  ; preds = %for.body22.i.19
  store float %best.i.sroa.73.0.best.i.sroa.73.0.best.i.sroa.73.72., ptr addrspace(5) %best.i.sroa.77, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 18, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.69.0.best.i.sroa.69.0.best.i.sroa.69.68. = load float, ptr addrspace(5) %best.i.sroa.69, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.21 = fcmp ogt float %best.i.sroa.69.0.best.i.sroa.69.0.best.i.sroa.69.68., %8, !dbg !263
  br i1 %cmp21.i.21, label %for.body22.i.21, label %for.end29.i, !dbg !264

for.body22.i.21:                                  ; preds = %for.body22.i.20
  store float %best.i.sroa.69.0.best.i.sroa.69.0.best.i.sroa.69.68., ptr addrspace(5) %best.i.sroa.73, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 17, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.65.0.best.i.sroa.65.0.best.i.sroa.65.64. = load float, ptr addrspace(5) %best.i.sroa.65, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.22 = fcmp ogt float %best.i.sroa.65.0.best.i.sroa.65.0.best.i.sroa.65.64., %8, !dbg !263
  br i1 %cmp21.i.22, label %for.body22.i.22, label %for.end29.i, !dbg !264

for.body22.i.22:                                  ; preds = %for.body22.i.21
  store float %best.i.sroa.65.0.best.i.sroa.65.0.best.i.sroa.65.64., ptr addrspace(5) %best.i.sroa.69, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 16, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.61.0.best.i.sroa.61.0.best.i.sroa.61.60. = load float, ptr addrspace(5) %best.i.sroa.61, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.23 = fcmp ogt float %best.i.sroa.61.0.best.i.sroa.61.0.best.i.sroa.61.60., %8, !dbg !263
  br i1 %cmp21.i.23, label %for.body22.i.23, label %for.end29.i, !dbg !264

for.body22.i.23:                                  ; preds = %for.body22.i.22
  store float %best.i.sroa.61.0.best.i.sroa.61.0.best.i.sroa.61.60., ptr addrspace(5) %best.i.sroa.65, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 15, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.57.0.best.i.sroa.57.0.best.i.sroa.57.56. = load float, ptr addrspace(5) %best.i.sroa.57, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.24 = fcmp ogt float %best.i.sroa.57.0.best.i.sroa.57.0.best.i.sroa.57.56., %8, !dbg !263
  br i1 %cmp21.i.24, label %for.body22.i.24, label %for.end29.i, !dbg !264

for.body22.i.24:                                  ; preds = %for.body22.i.23
  store float %best.i.sroa.57.0.best.i.sroa.57.0.best.i.sroa.57.56., ptr addrspace(5) %best.i.sroa.61, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 14, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.53.0.best.i.sroa.53.0.best.i.sroa.53.52. = load float, ptr addrspace(5) %best.i.sroa.53, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.25 = fcmp ogt float %best.i.sroa.53.0.best.i.sroa.53.0.best.i.sroa.53.52., %8, !dbg !263
  br i1 %cmp21.i.25, label %for.body22.i.25, label %for.end29.i, !dbg !264

for.body22.i.25:                                  ; preds = %for.body22.i.24
  store float %best.i.sroa.53.0.best.i.sroa.53.0.best.i.sroa.53.52., ptr addrspace(5) %best.i.sroa.57, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 13, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.49.0.best.i.sroa.49.0.best.i.sroa.49.48. = load float, ptr addrspace(5) %best.i.sroa.49, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.26 = fcmp ogt float %best.i.sroa.49.0.best.i.sroa.49.0.best.i.sroa.49.48., %8, !dbg !263
  br i1 %cmp21.i.26, label %for.body22.i.26, label %for.end29.i, !dbg !264

for.body22.i.26:                                  ; preds = %for.body22.i.25
  store float %best.i.sroa.49.0.best.i.sroa.49.0.best.i.sroa.49.48., ptr addrspace(5) %best.i.sroa.53, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 12, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.45.0.best.i.sroa.45.0.best.i.sroa.45.44. = load float, ptr addrspace(5) %best.i.sroa.45, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.27 = fcmp ogt float %best.i.sroa.45.0.best.i.sroa.45.0.best.i.sroa.45.44., %8, !dbg !263
  br i1 %cmp21.i.27, label %for.body22.i.27, label %for.end29.i, !dbg !264

for.body22.i.27:                                  ; preds = %for.body22.i.26
  store float %best.i.sroa.45.0.best.i.sroa.45.0.best.i.sroa.45.44., ptr addrspace(5) %best.i.sroa.49, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 11, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.41.0.best.i.sroa.41.0.best.i.sroa.41.40. = load float, ptr addrspace(5) %best.i.sroa.41, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.28 = fcmp ogt float %best.i.sroa.41.0.best.i.sroa.41.0.best.i.sroa.41.40., %8, !dbg !263
  br i1 %cmp21.i.28, label %for.body22.i.28, label %for.end29.i, !dbg !264

for.body22.i.28:                                  ; preds = %for.body22.i.27
  store float %best.i.sroa.41.0.best.i.sroa.41.0.best.i.sroa.41.40., ptr addrspace(5) %best.i.sroa.45, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 10, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.37.0.best.i.sroa.37.0.best.i.sroa.37.36. = load float, ptr addrspace(5) %best.i.sroa.37, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.29 = fcmp ogt float %best.i.sroa.37.0.best.i.sroa.37.0.best.i.sroa.37.36., %8, !dbg !263
  br i1 %cmp21.i.29, label %for.body22.i.29, label %for.end29.i, !dbg !264

for.body22.i.29:                                  ; preds = %for.body22.i.28
  store float %best.i.sroa.37.0.best.i.sroa.37.0.best.i.sroa.37.36., ptr addrspace(5) %best.i.sroa.41, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 9, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.33.0.best.i.sroa.33.0.best.i.sroa.33.32. = load float, ptr addrspace(5) %best.i.sroa.33, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.30 = fcmp ogt float %best.i.sroa.33.0.best.i.sroa.33.0.best.i.sroa.33.32., %8, !dbg !263
  br i1 %cmp21.i.30, label %for.body22.i.30, label %for.end29.i, !dbg !264

for.body22.i.30:                                  ; preds = %for.body22.i.29
  store float %best.i.sroa.33.0.best.i.sroa.33.0.best.i.sroa.33.32., ptr addrspace(5) %best.i.sroa.37, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 8, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.29.0.best.i.sroa.29.0.best.i.sroa.29.28. = load float, ptr addrspace(5) %best.i.sroa.29, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.31 = fcmp ogt float %best.i.sroa.29.0.best.i.sroa.29.0.best.i.sroa.29.28., %8, !dbg !263
  br i1 %cmp21.i.31, label %for.body22.i.31, label %for.end29.i, !dbg !264

for.body22.i.31:                                  ; preds = %for.body22.i.30
  store float %best.i.sroa.29.0.best.i.sroa.29.0.best.i.sroa.29.28., ptr addrspace(5) %best.i.sroa.33, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 7, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.25.0.best.i.sroa.25.0.best.i.sroa.25.24. = load float, ptr addrspace(5) %best.i.sroa.25, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.32 = fcmp ogt float %best.i.sroa.25.0.best.i.sroa.25.0.best.i.sroa.25.24., %8, !dbg !263
  br i1 %cmp21.i.32, label %for.body22.i.32, label %for.end29.i, !dbg !264

for.body22.i.32:                                  ; preds = %for.body22.i.31
  store float %best.i.sroa.25.0.best.i.sroa.25.0.best.i.sroa.25.24., ptr addrspace(5) %best.i.sroa.29, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 6, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.21.0.best.i.sroa.21.0.best.i.sroa.21.20. = load float, ptr addrspace(5) %best.i.sroa.21, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.33 = fcmp ogt float %best.i.sroa.21.0.best.i.sroa.21.0.best.i.sroa.21.20., %8, !dbg !263
  br i1 %cmp21.i.33, label %for.body22.i.33, label %for.end29.i, !dbg !264

for.body22.i.33:                                  ; preds = %for.body22.i.32
  store float %best.i.sroa.21.0.best.i.sroa.21.0.best.i.sroa.21.20., ptr addrspace(5) %best.i.sroa.25, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 5, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.17.0.best.i.sroa.17.0.best.i.sroa.17.16. = load float, ptr addrspace(5) %best.i.sroa.17, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.34 = fcmp ogt float %best.i.sroa.17.0.best.i.sroa.17.0.best.i.sroa.17.16., %8, !dbg !263
  br i1 %cmp21.i.34, label %for.body22.i.34, label %for.end29.i, !dbg !264

for.body22.i.34:                                  ; preds = %for.body22.i.33
  store float %best.i.sroa.17.0.best.i.sroa.17.0.best.i.sroa.17.16., ptr addrspace(5) %best.i.sroa.21, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 4, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.13.0.best.i.sroa.13.0.best.i.sroa.13.12. = load float, ptr addrspace(5) %best.i.sroa.13, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.35 = fcmp ogt float %best.i.sroa.13.0.best.i.sroa.13.0.best.i.sroa.13.12., %8, !dbg !263
  br i1 %cmp21.i.35, label %for.body22.i.35, label %for.end29.i, !dbg !264

for.body22.i.35:                                  ; preds = %for.body22.i.34
  store float %best.i.sroa.13.0.best.i.sroa.13.0.best.i.sroa.13.12., ptr addrspace(5) %best.i.sroa.17, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 3, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.9.0.best.i.sroa.9.0.best.i.sroa.9.8. = load float, ptr addrspace(5) %best.i.sroa.9, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.36 = fcmp ogt float %best.i.sroa.9.0.best.i.sroa.9.0.best.i.sroa.9.8., %8, !dbg !263
  br i1 %cmp21.i.36, label %for.body22.i.36, label %for.end29.i, !dbg !264

for.body22.i.36:                                  ; preds = %for.body22.i.35
  store float %best.i.sroa.9.0.best.i.sroa.9.0.best.i.sroa.9.8., ptr addrspace(5) %best.i.sroa.13, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 2, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.5.0.best.i.sroa.5.0.best.i.sroa.5.4. = load float, ptr addrspace(5) %best.i.sroa.5, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.37 = fcmp ogt float %best.i.sroa.5.0.best.i.sroa.5.0.best.i.sroa.5.4., %8, !dbg !263
  br i1 %cmp21.i.37, label %for.body22.i.37, label %for.end29.i, !dbg !264

for.body22.i.37:                                  ; preds = %for.body22.i.36
  store float %best.i.sroa.5.0.best.i.sroa.5.0.best.i.sroa.5.4., ptr addrspace(5) %best.i.sroa.9, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 1, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  %best.i.sroa.0.0.best.i.sroa.0.0.best.i.sroa.0.0. = load float, ptr addrspace(5) %best.i.sroa.0, align 4, !dbg !260, !tbaa !242, !noalias !244
  %cmp21.i.38 = fcmp ogt float %best.i.sroa.0.0.best.i.sroa.0.0.best.i.sroa.0.0., %8, !dbg !263
  br i1 %cmp21.i.38, label %for.body22.i.38, label %for.end29.i, !dbg !264

for.body22.i.38:                                  ; preds = %for.body22.i.37
  store float %best.i.sroa.0.0.best.i.sroa.0.0.best.i.sroa.0.0., ptr addrspace(5) %best.i.sroa.5, align 4, !dbg !265, !tbaa !242, !noalias !244
    #dbg_value(i32 0, !230, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !250)
  br label %for.end29.i, !dbg !266

for.end29.i:                                      ; preds = %for.body22.i.38, %for.body22.i.37, %for.body22.i.36, %for.body22.i.35, %for.body22.i.34, %for.body22.i.33, %for.body22.i.32, %for.body22.i.31, %for.body22.i.30, %for.body22.i.29, %for.body22.i.28, %for.body22.i.27, %for.body22.i.26, %for.body22.i.25, %for.body22.i.24, %for.body22.i.23, %for.body22.i.22, %for.body22.i.21, %for.body22.i.20, %for.body22.i.19, %for.body22.i.18, %for.body22.i.17, %for.body22.i.16, %for.body22.i.15, %for.body22.i.14, %for.body22.i.13, %for.body22.i.12, %for.body22.i.11, %for.body22.i.10, %for.body22.i.9, %for.body22.i.8, %for.body22.i.7, %for.body22.i.6, %for.body22.i.5, %for.body22.i.4, %for.body22.i.3, %for.body22.i.2, %for.body22.i.1, %for.body22.i, %land.rhs.i.preheader
  %slot15.0.i.lcssa.sroa.phi = phi ptr addrspace(5) [ %best.i.sroa.157, %land.rhs.i.preheader ], [ %best.i.sroa.0, %for.body22.i.38 ], [ %best.i.sroa.153, %for.body22.i ], [ %best.i.sroa.5, %for.body22.i.37 ], [ %best.i.sroa.149, %for.body22.i.1 ], [ %best.i.sroa.77, %for.body22.i.19 ], [ %best.i.sroa.145, %for.body22.i.2 ], [ %best.i.sroa.9, %for.body22.i.36 ], [ %best.i.sroa.141, %for.body22.i.3 ], [ %best.i.sroa.53, %for.body22.i.25 ], [ %best.i.sroa.137, %for.body22.i.4 ], [ %best.i.sroa.13, %for.body22.i.35 ], [ %best.i.sroa.133, %for.body22.i.5 ], [ %best.i.sroa.73, %for.body22.i.20 ], [ %best.i.sroa.129, %for.body22.i.6 ], [ %best.i.sroa.17, %for.body22.i.34 ], [ %best.i.sroa.125, %for.body22.i.7 ], [ %best.i.sroa.45, %for.body22.i.27 ], [ %best.i.sroa.121, %for.body22.i.8 ], [ %best.i.sroa.21, %for.body22.i.33 ], [ %best.i.sroa.117, %for.body22.i.9 ], [ %best.i.sroa.69, %for.body22.i.21 ], [ %best.i.sroa.113, %for.body22.i.10 ], [ %best.i.sroa.25, %for.body22.i.32 ], [ %best.i.sroa.109, %for.body22.i.11 ], [ %best.i.sroa.57, %for.body22.i.24 ], [ %best.i.sroa.105, %for.body22.i.12 ], [ %best.i.sroa.29, %for.body22.i.31 ], [ %best.i.sroa.101, %for.body22.i.13 ], [ %best.i.sroa.65, %for.body22.i.22 ], [ %best.i.sroa.97, %for.body22.i.14 ], [ %best.i.sroa.33, %for.body22.i.30 ], [ %best.i.sroa.93, %for.body22.i.15 ], [ %best.i.sroa.49, %for.body22.i.26 ], [ %best.i.sroa.89, %for.body22.i.16 ], [ %best.i.sroa.37, %for.body22.i.29 ], [ %best.i.sroa.85, %for.body22.i.17 ], [ %best.i.sroa.61, %for.body22.i.23 ], [ %best.i.sroa.81, %for.body22.i.18 ], [ %best.i.sroa.41, %for.body22.i.28 ], !dbg !250
  store float %8, ptr addrspace(5) %slot15.0.i.lcssa.sroa.phi, align 4, !dbg !267, !tbaa !242, !noalias !244
  br label %cleanup.i, !dbg !268

cleanup.i:                                        ; preds = %for.end29.i, %for.body6.i
  %inc34.i = add nuw i32 %other.0.i4, 1, !dbg !269
    #dbg_value(i32 %inc34.i, !224, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !245)
  %exitcond.not = icmp eq i32 %inc34.i, %count, !dbg !246
  br i1 %exitcond.not, label %__clang_ocl_kern_imp_nearest.exit.loopexit, label %for.body6.i, !dbg !247, !llvm.loop !270

__clang_ocl_kern_imp_nearest.exit.loopexit:       ; preds = %cleanup.i
  %best.i.sroa.157.0.best.i.sroa.157.0.best.i.sroa.157.156..pre = load float, ptr addrspace(5) %best.i.sroa.157, align 4, !dbg !272, !tbaa !242, !noalias !244
  br label %__clang_ocl_kern_imp_nearest.exit, !dbg !272

__clang_ocl_kern_imp_nearest.exit:                ; preds = %__clang_ocl_kern_imp_nearest.exit.loopexit, %entry
  %best.i.sroa.157.0.best.i.sroa.157.156. = phi float [ %best.i.sroa.157.0.best.i.sroa.157.0.best.i.sroa.157.156..pre, %__clang_ocl_kern_imp_nearest.exit.loopexit ], [ 0x7FF0000000000000, %entry ], !dbg !272
  %arrayidx39.i = getelementptr inbounds nuw float, ptr addrspace(1) %radius, i64 %idxprom.i, !dbg !273
  store float %best.i.sroa.157.0.best.i.sroa.157.156., ptr addrspace(1) %arrayidx39.i, align 4, !dbg !274, !tbaa !242, !alias.scope !209, !noalias !205
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.0), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.5), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.9), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.13), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.17), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.21), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.25), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.29), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.33), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.37), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.41), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.45), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.49), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.53), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.57), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.61), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.65), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.69), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.73), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.77), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.81), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.85), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.89), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.93), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.97), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.101), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.105), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.109), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.113), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.117), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.121), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.125), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.129), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.133), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.137), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.141), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.145), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.149), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.153), !dbg !275
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %best.i.sroa.157), !dbg !275
  ret void, !dbg !276
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @reduce(ptr addrspace(1) noalias noundef readonly align 4 captures(none) %values, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %sums) local_unnamed_addr #2 !dbg !277 !kernel_arg_addr_space !281 !kernel_arg_access_qual !282 !kernel_arg_type !283 !kernel_arg_base_type !283 !kernel_arg_type_qual !284 !reqd_work_group_size !203 {
entry:
    #dbg_value(ptr addrspace(1) %values, !279, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !285)
    #dbg_value(ptr addrspace(1) %sums, !280, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !285)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !286), !dbg !289
  tail call void @llvm.experimental.noalias.scope.decl(metadata !290), !dbg !289
    #dbg_value(ptr addrspace(1) %values, !50, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !292)
    #dbg_value(ptr addrspace(1) %sums, !51, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !292)
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !294
    #dbg_value(i32 %0, !52, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !292)
  %1 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !295
    #dbg_value(i32 %1, !54, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !292)
  %mul.i = shl i32 %1, 8, !dbg !296
  %add.i = add i32 %mul.i, %0, !dbg !297
  %idxprom.i = zext i32 %add.i to i64, !dbg !298
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %values, i64 %idxprom.i, !dbg !298
  %2 = load float, ptr addrspace(1) %arrayidx.i, align 4, !dbg !298, !tbaa !242, !alias.scope !286, !noalias !290, !amdgpu.noclobber !165
  %arrayidx2.i = getelementptr inbounds nuw float, ptr addrspace(3) @reduce.partial, i32 %0, !dbg !299
  store float %2, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !300, !tbaa !242, !noalias !301
    #dbg_value(i32 128, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
    #dbg_value(i32 128, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i = icmp samesign ult i32 %0, 128, !dbg !306
  br i1 %cmp3.i, label %if.then.i, label %for.inc.i, !dbg !306

if.then.i:                                        ; preds = %entry
  %arrayidx6.i = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 512
  %3 = load float, ptr addrspace(3) %arrayidx6.i, align 4, !dbg !308, !tbaa !242, !noalias !301
  %4 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i = fadd float %3, %4, !dbg !309
  store float %add9.i, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i, !dbg !310

for.inc.i:                                        ; preds = %if.then.i, %entry
    #dbg_value(i32 64, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.1 = icmp samesign ult i32 %0, 64, !dbg !306
  br i1 %cmp3.i.1, label %if.then.i.1, label %for.inc.i.1, !dbg !306

if.then.i.1:                                      ; preds = %for.inc.i
  %arrayidx6.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 256
  %5 = load float, ptr addrspace(3) %arrayidx6.i.1, align 4, !dbg !308, !tbaa !242, !noalias !301
  %6 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.1 = fadd float %5, %6, !dbg !309
  store float %add9.i.1, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.1, !dbg !310

for.inc.i.1:                                      ; preds = %if.then.i.1, %for.inc.i
    #dbg_value(i32 32, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.2 = icmp samesign ult i32 %0, 32, !dbg !306
  br i1 %cmp3.i.2, label %if.then.i.2, label %for.inc.i.2, !dbg !306

if.then.i.2:                                      ; preds = %for.inc.i.1
  %arrayidx6.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 128
  %7 = load float, ptr addrspace(3) %arrayidx6.i.2, align 4, !dbg !308, !tbaa !242, !noalias !301
  %8 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.2 = fadd float %7, %8, !dbg !309
  store float %add9.i.2, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.2, !dbg !310

for.inc.i.2:                                      ; preds = %if.then.i.2, %for.inc.i.1
    #dbg_value(i32 16, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.3 = icmp samesign ult i32 %0, 16, !dbg !306
  br i1 %cmp3.i.3, label %if.then.i.3, label %for.inc.i.3, !dbg !306

if.then.i.3:                                      ; preds = %for.inc.i.2
  %arrayidx6.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 64
  %9 = load float, ptr addrspace(3) %arrayidx6.i.3, align 4, !dbg !308, !tbaa !242, !noalias !301
  %10 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.3 = fadd float %9, %10, !dbg !309
  store float %add9.i.3, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.3, !dbg !310

for.inc.i.3:                                      ; preds = %if.then.i.3, %for.inc.i.2
    #dbg_value(i32 8, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.4 = icmp samesign ult i32 %0, 8, !dbg !306
  br i1 %cmp3.i.4, label %if.then.i.4, label %for.inc.i.4, !dbg !306

if.then.i.4:                                      ; preds = %for.inc.i.3
  %arrayidx6.i.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 32
  %11 = load float, ptr addrspace(3) %arrayidx6.i.4, align 4, !dbg !308, !tbaa !242, !noalias !301
  %12 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.4 = fadd float %11, %12, !dbg !309
  store float %add9.i.4, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.4, !dbg !310

for.inc.i.4:                                      ; preds = %if.then.i.4, %for.inc.i.3
    #dbg_value(i32 4, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.5 = icmp samesign ult i32 %0, 4, !dbg !306
  br i1 %cmp3.i.5, label %if.then.i.5, label %for.inc.i.5, !dbg !306

if.then.i.5:                                      ; preds = %for.inc.i.4
  %arrayidx6.i.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 16
  %13 = load float, ptr addrspace(3) %arrayidx6.i.5, align 4, !dbg !308, !tbaa !242, !noalias !301
  %14 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.5 = fadd float %13, %14, !dbg !309
  store float %add9.i.5, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.5, !dbg !310

for.inc.i.5:                                      ; preds = %if.then.i.5, %for.inc.i.4
    #dbg_value(i32 2, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cmp3.i.6 = icmp samesign ult i32 %0, 2, !dbg !306
  br i1 %cmp3.i.6, label %if.then.i.6, label %for.inc.i.6, !dbg !306

if.then.i.6:                                      ; preds = %for.inc.i.5
  %arrayidx6.i.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx2.i, i32 8
  %15 = load float, ptr addrspace(3) %arrayidx6.i.6, align 4, !dbg !308, !tbaa !242, !noalias !301
  %16 = load float, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %add9.i.6 = fadd float %15, %16, !dbg !309
  store float %add9.i.6, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  br label %for.inc.i.6, !dbg !310

for.inc.i.6:                                      ; preds = %if.then.i.6, %for.inc.i.5
    #dbg_value(i32 1, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  fence syncscope("workgroup") release, !dbg !303, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !303, !noalias !301
  fence syncscope("workgroup") acquire, !dbg !303, !mmra !173
  %cond = icmp eq i32 %0, 0, !dbg !306
  br i1 %cond, label %if.then.i.7, label %__clang_ocl_kern_imp_reduce.exit, !dbg !306

if.then.i.7:                                      ; preds = %for.inc.i.6
  %17 = load <2 x float>, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
  %18 = extractelement <2 x float> %17, i64 0, !dbg !309
  %19 = extractelement <2 x float> %17, i64 1, !dbg !309
  %add9.i.7 = fadd float %19, %18, !dbg !309
  store float %add9.i.7, ptr addrspace(3) %arrayidx2.i, align 4, !dbg !309, !tbaa !242, !noalias !301
    #dbg_value(i32 0, !55, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !302)
  %idxprom12.i = zext i32 %1 to i64
  %arrayidx13.i = getelementptr inbounds nuw float, ptr addrspace(1) %sums, i64 %idxprom12.i
  %20 = load float, ptr addrspace(3) @reduce.partial, align 4, !dbg !311, !tbaa !242, !noalias !301
  store float %20, ptr addrspace(1) %arrayidx13.i, align 4, !dbg !313, !tbaa !242, !alias.scope !290, !noalias !286
  br label %__clang_ocl_kern_imp_reduce.exit, !dbg !314

__clang_ocl_kern_imp_reduce.exit:                 ; preds = %if.then.i.7, %for.inc.i.6
  ret void, !dbg !315
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @transpose(ptr addrspace(1) noalias noundef readonly align 4 captures(none) %in, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %out, i32 noundef %size) local_unnamed_addr #3 !dbg !316 !kernel_arg_addr_space !198 !kernel_arg_access_qual !199 !kernel_arg_type !321 !kernel_arg_base_type !321 !kernel_arg_type_qual !202 !reqd_work_group_size !322 {
entry:
    #dbg_value(ptr addrspace(1) %in, !318, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !323)
    #dbg_value(ptr addrspace(1) %out, !319, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !323)
    #dbg_value(i32 %size, !320, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !323)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !324), !dbg !327
  tail call void @llvm.experimental.noalias.scope.decl(metadata !328), !dbg !327
    #dbg_value(ptr addrspace(1) %in, !67, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(ptr addrspace(1) %out, !68, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(i32 %size, !69, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !332
    #dbg_value(i32 %0, !70, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
  %1 = tail call i32 @llvm.amdgcn.workitem.id.y(), !dbg !333
    #dbg_value(i32 %1, !71, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
  %2 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !334
  %mul.i = shl i32 %2, 5, !dbg !335
    #dbg_value(i32 %mul.i, !72, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.y(), !dbg !336
  %mul1.i = shl i32 %3, 5, !dbg !337
    #dbg_value(i32 %mul1.i, !73, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  %add.i = add i32 %mul1.i, %1
  %add4.i = add i32 %mul.i, %0
  %4 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) @transpose.tile, i32 %1
  %invariant.gep = getelementptr inbounds nuw float, ptr addrspace(3) %4, i32 %0, !dbg !339
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
    #dbg_value(i32 0, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  %mul3.i = mul i32 %add.i, %size, !dbg !340
  %add5.i = add i32 %add4.i, %mul3.i, !dbg !342
  %idxprom.i = zext i32 %add5.i to i64, !dbg !343
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i, !dbg !343
  %5 = load float, ptr addrspace(1) %arrayidx.i, align 4, !dbg !343, !tbaa !242, !alias.scope !324, !noalias !328, !amdgpu.noclobber !165
  store float %5, ptr addrspace(3) %invariant.gep, align 4, !dbg !344, !tbaa !242, !noalias !345
    #dbg_value(i32 8, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  %add2.i.1 = add i32 %add.i, 8, !dbg !346
  %mul3.i.1 = mul i32 %add2.i.1, %size, !dbg !340
  %add5.i.1 = add i32 %add4.i, %mul3.i.1, !dbg !342
  %idxprom.i.1 = zext i32 %add5.i.1 to i64, !dbg !343
  %arrayidx.i.1 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.1, !dbg !343
  %6 = load float, ptr addrspace(1) %arrayidx.i.1, align 4, !dbg !343, !tbaa !242, !alias.scope !324, !noalias !328, !amdgpu.noclobber !165
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 1024, !dbg !347
  store float %6, ptr addrspace(3) %gep.1, align 4, !dbg !344, !tbaa !242, !noalias !345
    #dbg_value(i32 16, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  %add2.i.2 = add i32 %add.i, 16, !dbg !346
  %mul3.i.2 = mul i32 %add2.i.2, %size, !dbg !340
  %add5.i.2 = add i32 %add4.i, %mul3.i.2, !dbg !342
  %idxprom.i.2 = zext i32 %add5.i.2 to i64, !dbg !343
  %arrayidx.i.2 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.2, !dbg !343
  %7 = load float, ptr addrspace(1) %arrayidx.i.2, align 4, !dbg !343, !tbaa !242, !alias.scope !324, !noalias !328, !amdgpu.noclobber !165
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 2048, !dbg !347
  store float %7, ptr addrspace(3) %gep.2, align 4, !dbg !344, !tbaa !242, !noalias !345
    #dbg_value(i32 24, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  %add2.i.3 = add i32 %add.i, 24, !dbg !346
  %mul3.i.3 = mul i32 %add2.i.3, %size, !dbg !340
  %add5.i.3 = add i32 %add4.i, %mul3.i.3, !dbg !342
  %idxprom.i.3 = zext i32 %add5.i.3 to i64, !dbg !343
  %arrayidx.i.3 = getelementptr inbounds nuw float, ptr addrspace(1) %in, i64 %idxprom.i.3, !dbg !343
  %8 = load float, ptr addrspace(1) %arrayidx.i.3, align 4, !dbg !343, !tbaa !242, !alias.scope !324, !noalias !328, !amdgpu.noclobber !165
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i32 3072, !dbg !347
  store float %8, ptr addrspace(3) %gep.3, align 4, !dbg !344, !tbaa !242, !noalias !345
    #dbg_value(i32 32, !74, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !338)
  fence syncscope("workgroup") release, !dbg !348, !mmra !173
  tail call void @llvm.amdgcn.s.barrier(), !dbg !348, !noalias !345
  fence syncscope("workgroup") acquire, !dbg !348, !mmra !173
    #dbg_value(i32 0, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  %arrayidx18.i = getelementptr inbounds nuw [32 x float], ptr addrspace(3) @transpose.tile, i32 %0
  %9 = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx18.i, i32 %1
  %add22.i = add i32 %mul.i, %1
  %add25.i = add i32 %mul1.i, %0
    #dbg_value(i32 0, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  %10 = load float, ptr addrspace(3) %9, align 4, !dbg !350, !tbaa !242, !noalias !345
  %mul24.i = mul i32 %add22.i, %size, !dbg !352
  %add26.i = add i32 %add25.i, %mul24.i, !dbg !353
  %idxprom27.i = zext i32 %add26.i to i64, !dbg !354
  %arrayidx28.i = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i, !dbg !354
  store float %10, ptr addrspace(1) %arrayidx28.i, align 4, !dbg !355, !tbaa !242, !alias.scope !328, !noalias !324
    #dbg_value(i32 8, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  %arrayidx21.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 32, !dbg !350
  %11 = load float, ptr addrspace(3) %arrayidx21.i.1, align 4, !dbg !350, !tbaa !242, !noalias !345
  %add23.i.1 = add i32 %add22.i, 8, !dbg !356
  %mul24.i.1 = mul i32 %add23.i.1, %size, !dbg !352
  %add26.i.1 = add i32 %add25.i, %mul24.i.1, !dbg !353
  %idxprom27.i.1 = zext i32 %add26.i.1 to i64, !dbg !354
  %arrayidx28.i.1 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.1, !dbg !354
  store float %11, ptr addrspace(1) %arrayidx28.i.1, align 4, !dbg !355, !tbaa !242, !alias.scope !328, !noalias !324
    #dbg_value(i32 16, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  %arrayidx21.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 64, !dbg !350
  %12 = load float, ptr addrspace(3) %arrayidx21.i.2, align 4, !dbg !350, !tbaa !242, !noalias !345
  %add23.i.2 = add i32 %add22.i, 16, !dbg !356
  %mul24.i.2 = mul i32 %add23.i.2, %size, !dbg !352
  %add26.i.2 = add i32 %add25.i, %mul24.i.2, !dbg !353
  %idxprom27.i.2 = zext i32 %add26.i.2 to i64, !dbg !354
  %arrayidx28.i.2 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.2, !dbg !354
  store float %12, ptr addrspace(1) %arrayidx28.i.2, align 4, !dbg !355, !tbaa !242, !alias.scope !328, !noalias !324
    #dbg_value(i32 24, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  %arrayidx21.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %9, i32 96, !dbg !350
  %13 = load float, ptr addrspace(3) %arrayidx21.i.3, align 4, !dbg !350, !tbaa !242, !noalias !345
  %add23.i.3 = add i32 %add22.i, 24, !dbg !356
  %mul24.i.3 = mul i32 %add23.i.3, %size, !dbg !352
  %add26.i.3 = add i32 %add25.i, %mul24.i.3, !dbg !353
  %idxprom27.i.3 = zext i32 %add26.i.3 to i64, !dbg !354
  %arrayidx28.i.3 = getelementptr inbounds nuw float, ptr addrspace(1) %out, i64 %idxprom27.i.3, !dbg !354
  store float %13, ptr addrspace(1) %arrayidx28.i.3, align 4, !dbg !355, !tbaa !242, !alias.scope !328, !noalias !324
    #dbg_value(i32 32, !76, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !349)
  ret void, !dbg !357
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

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #7

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #8

attributes #0 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: readwrite, target_mem0: none, target_mem1: none) "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { convergent nocallback nofree nounwind willreturn }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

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
!20 = !DIFile(filename: "-", directory: ".", checksumkind: CSK_MD5, checksum: "ea252bbaa55783126a668a457b6face9")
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
!191 = !DIFile(filename: "./examples/kernels/nearest.cl", directory: ".", checksumkind: CSK_MD5, checksum: "f3bde9adc2f4557f93e620a1835d5aad")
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
!213 = !{!211, !214, !215, !216, !217, !218, !222, !224, !226, !229, !230}
!214 = !DILocalVariable(name: "radius", arg: 2, scope: !212, file: !191, line: 5, type: !47)
!215 = !DILocalVariable(name: "count", arg: 3, scope: !212, file: !191, line: 5, type: !17)
!216 = !DILocalVariable(name: "index", scope: !212, file: !191, line: 6, type: !53)
!217 = !DILocalVariable(name: "query", scope: !212, file: !191, line: 7, type: !8)
!218 = !DILocalVariable(name: "best", scope: !212, file: !191, line: 8, type: !219)
!219 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 1280, elements: !220)
!220 = !{!221}
!221 = !DISubrange(count: 40)
!222 = !DILocalVariable(name: "slot", scope: !223, file: !191, line: 10, type: !17)
!223 = distinct !DILexicalBlock(scope: !212, file: !191, line: 10, column: 5)
!224 = !DILocalVariable(name: "other", scope: !225, file: !191, line: 12, type: !17)
!225 = distinct !DILexicalBlock(scope: !212, file: !191, line: 12, column: 5)
!226 = !DILocalVariable(name: "offset", scope: !227, file: !191, line: 13, type: !8)
!227 = distinct !DILexicalBlock(scope: !228, file: !191, line: 12, column: 50)
!228 = distinct !DILexicalBlock(scope: !225, file: !191, line: 12, column: 5)
!229 = !DILocalVariable(name: "distance", scope: !227, file: !191, line: 14, type: !46)
!230 = !DILocalVariable(name: "slot", scope: !227, file: !191, line: 17, type: !17)
!231 = !DILocation(line: 0, scope: !212, inlinedAt: !232)
!232 = distinct !DILocation(line: 5, column: 95, scope: !190)
!233 = !DILocation(line: 6, column: 24, scope: !212, inlinedAt: !232)
!234 = !DILocation(line: 6, column: 40, scope: !212, inlinedAt: !232)
!235 = !DILocation(line: 6, column: 48, scope: !212, inlinedAt: !232)
!236 = !DILocation(line: 6, column: 46, scope: !212, inlinedAt: !232)
!237 = !DILocation(line: 7, column: 26, scope: !212, inlinedAt: !232)
!238 = !DILocation(line: 8, column: 5, scope: !212, inlinedAt: !232)
!239 = !DILocation(line: 0, scope: !223, inlinedAt: !232)
!240 = !DILocation(line: 11, column: 20, scope: !241, inlinedAt: !232)
!241 = distinct !DILexicalBlock(scope: !223, file: !191, line: 10, column: 5)
!242 = !{!243, !243, i64 0}
!243 = !{!"float", !113, i64 0}
!244 = !{!206, !210}
!245 = !DILocation(line: 0, scope: !225, inlinedAt: !232)
!246 = !DILocation(line: 12, column: 32, scope: !228, inlinedAt: !232)
!247 = !DILocation(line: 12, column: 5, scope: !225, inlinedAt: !232)
!248 = !DILocation(line: 13, column: 31, scope: !227, inlinedAt: !232)
!249 = !DILocation(line: 13, column: 45, scope: !227, inlinedAt: !232)
!250 = !DILocation(line: 0, scope: !227, inlinedAt: !232)
!251 = !DILocation(line: 14, column: 32, scope: !227, inlinedAt: !232)
!252 = !DILocation(line: 14, column: 54, scope: !227, inlinedAt: !232)
!253 = !DILocation(line: 14, column: 63, scope: !227, inlinedAt: !232)
!254 = !DILocation(line: 14, column: 52, scope: !227, inlinedAt: !232)
!255 = !DILocation(line: 14, column: 76, scope: !227, inlinedAt: !232)
!256 = !DILocation(line: 14, column: 74, scope: !227, inlinedAt: !232)
!257 = !DILocation(line: 15, column: 19, scope: !258, inlinedAt: !232)
!258 = distinct !DILexicalBlock(scope: !227, file: !191, line: 15, column: 13)
!259 = !DILocation(line: 15, column: 28, scope: !258, inlinedAt: !232)
!260 = !DILocation(line: 18, column: 28, scope: !261, inlinedAt: !232)
!261 = distinct !DILexicalBlock(scope: !262, file: !191, line: 18, column: 9)
!262 = distinct !DILexicalBlock(scope: !227, file: !191, line: 18, column: 9)
!263 = !DILocation(line: 18, column: 43, scope: !261, inlinedAt: !232)
!264 = !DILocation(line: 18, column: 9, scope: !262, inlinedAt: !232)
!265 = !DILocation(line: 19, column: 24, scope: !261, inlinedAt: !232)
!266 = !DILocation(line: 18, column: 25, scope: !261, inlinedAt: !232)
!267 = !DILocation(line: 20, column: 20, scope: !227, inlinedAt: !232)
!268 = !DILocation(line: 21, column: 5, scope: !228, inlinedAt: !232)
!269 = !DILocation(line: 12, column: 46, scope: !228, inlinedAt: !232)
!270 = distinct !{!270, !247, !271}
!271 = !DILocation(line: 21, column: 5, scope: !225, inlinedAt: !232)
!272 = !DILocation(line: 22, column: 21, scope: !212, inlinedAt: !232)
!273 = !DILocation(line: 22, column: 5, scope: !212, inlinedAt: !232)
!274 = !DILocation(line: 22, column: 19, scope: !212, inlinedAt: !232)
!275 = !DILocation(line: 23, column: 1, scope: !212, inlinedAt: !232)
!276 = !DILocation(line: 23, column: 1, scope: !190)
!277 = distinct !DISubprogram(name: "reduce", scope: !41, file: !41, line: 3, type: !42, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !278)
!278 = !{!279, !280}
!279 = !DILocalVariable(name: "values", arg: 1, scope: !277, file: !41, line: 3, type: !44)
!280 = !DILocalVariable(name: "sums", arg: 2, scope: !277, file: !41, line: 3, type: !47)
!281 = !{i32 1, i32 1}
!282 = !{!"none", !"none"}
!283 = !{!"float*", !"float*"}
!284 = !{!"restrict const", !"restrict"}
!285 = !DILocation(line: 0, scope: !277)
!286 = !{!287}
!287 = distinct !{!287, !288, !"__clang_ocl_kern_imp_reduce: %values"}
!288 = distinct !{!288, !"__clang_ocl_kern_imp_reduce"}
!289 = !DILocation(line: 3, column: 79, scope: !277)
!290 = !{!291}
!291 = distinct !{!291, !288, !"__clang_ocl_kern_imp_reduce: %sums"}
!292 = !DILocation(line: 0, scope: !40, inlinedAt: !293)
!293 = distinct !DILocation(line: 3, column: 79, scope: !277)
!294 = !DILocation(line: 5, column: 23, scope: !40, inlinedAt: !293)
!295 = !DILocation(line: 5, column: 48, scope: !40, inlinedAt: !293)
!296 = !DILocation(line: 7, column: 34, scope: !40, inlinedAt: !293)
!297 = !DILocation(line: 7, column: 40, scope: !40, inlinedAt: !293)
!298 = !DILocation(line: 7, column: 21, scope: !40, inlinedAt: !293)
!299 = !DILocation(line: 7, column: 5, scope: !40, inlinedAt: !293)
!300 = !DILocation(line: 7, column: 19, scope: !40, inlinedAt: !293)
!301 = !{!287, !291}
!302 = !DILocation(line: 0, scope: !56, inlinedAt: !293)
!303 = !DILocation(line: 9, column: 9, scope: !304, inlinedAt: !293)
!304 = distinct !DILexicalBlock(scope: !305, file: !41, line: 8, column: 51)
!305 = distinct !DILexicalBlock(scope: !56, file: !41, line: 8, column: 5)
!306 = !DILocation(line: 10, column: 18, scope: !307, inlinedAt: !293)
!307 = distinct !DILexicalBlock(scope: !304, file: !41, line: 10, column: 13)
!308 = !DILocation(line: 11, column: 30, scope: !307, inlinedAt: !293)
!309 = !DILocation(line: 11, column: 27, scope: !307, inlinedAt: !293)
!310 = !DILocation(line: 11, column: 13, scope: !307, inlinedAt: !293)
!311 = !DILocation(line: 14, column: 23, scope: !312, inlinedAt: !293)
!312 = distinct !DILexicalBlock(scope: !40, file: !41, line: 13, column: 9)
!313 = !DILocation(line: 14, column: 21, scope: !312, inlinedAt: !293)
!314 = !DILocation(line: 14, column: 9, scope: !312, inlinedAt: !293)
!315 = !DILocation(line: 15, column: 1, scope: !277)
!316 = distinct !DISubprogram(name: "transpose", scope: !63, file: !63, line: 6, type: !64, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !317)
!317 = !{!318, !319, !320}
!318 = !DILocalVariable(name: "in", arg: 1, scope: !316, file: !63, line: 6, type: !44)
!319 = !DILocalVariable(name: "out", arg: 2, scope: !316, file: !63, line: 6, type: !47)
!320 = !DILocalVariable(name: "size", arg: 3, scope: !316, file: !63, line: 6, type: !17)
!321 = !{!"float*", !"float*", !"uint"}
!322 = !{i32 32, i32 8, i32 1}
!323 = !DILocation(line: 0, scope: !316)
!324 = !{!325}
!325 = distinct !{!325, !326, !"__clang_ocl_kern_imp_transpose: %in"}
!326 = distinct !{!326, !"__clang_ocl_kern_imp_transpose"}
!327 = !DILocation(line: 6, column: 88, scope: !316)
!328 = !{!329}
!329 = distinct !{!329, !326, !"__clang_ocl_kern_imp_transpose: %out"}
!330 = !DILocation(line: 0, scope: !62, inlinedAt: !331)
!331 = distinct !DILocation(line: 6, column: 88, scope: !316)
!332 = !DILocation(line: 8, column: 20, scope: !62, inlinedAt: !331)
!333 = !DILocation(line: 8, column: 41, scope: !62, inlinedAt: !331)
!334 = !DILocation(line: 9, column: 23, scope: !62, inlinedAt: !331)
!335 = !DILocation(line: 9, column: 39, scope: !62, inlinedAt: !331)
!336 = !DILocation(line: 9, column: 53, scope: !62, inlinedAt: !331)
!337 = !DILocation(line: 9, column: 69, scope: !62, inlinedAt: !331)
!338 = !DILocation(line: 0, scope: !75, inlinedAt: !331)
!339 = !DILocation(line: 11, column: 10, scope: !75, inlinedAt: !331)
!340 = !DILocation(line: 12, column: 47, scope: !341, inlinedAt: !331)
!341 = distinct !DILexicalBlock(scope: !75, file: !63, line: 11, column: 5)
!342 = !DILocation(line: 12, column: 61, scope: !341, inlinedAt: !331)
!343 = !DILocation(line: 12, column: 28, scope: !341, inlinedAt: !331)
!344 = !DILocation(line: 12, column: 26, scope: !341, inlinedAt: !331)
!345 = !{!325, !329}
!346 = !DILocation(line: 12, column: 40, scope: !341, inlinedAt: !331)
!347 = !DILocation(line: 12, column: 9, scope: !341, inlinedAt: !331)
!348 = !DILocation(line: 13, column: 5, scope: !62, inlinedAt: !331)
!349 = !DILocation(line: 0, scope: !77, inlinedAt: !331)
!350 = !DILocation(line: 16, column: 50, scope: !351, inlinedAt: !331)
!351 = distinct !DILexicalBlock(scope: !77, file: !63, line: 15, column: 5)
!352 = !DILocation(line: 16, column: 30, scope: !351, inlinedAt: !331)
!353 = !DILocation(line: 16, column: 43, scope: !351, inlinedAt: !331)
!354 = !DILocation(line: 16, column: 9, scope: !351, inlinedAt: !331)
!355 = !DILocation(line: 16, column: 48, scope: !351, inlinedAt: !331)
!356 = !DILocation(line: 16, column: 23, scope: !351, inlinedAt: !331)
!357 = !DILocation(line: 17, column: 1, scope: !316)
