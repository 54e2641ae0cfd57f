package jp.compiler.internal.weave;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.text.AggregationExplanation;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.gen.Companion;
import jp.spi.CompiledNames;
import karmi.weaver.spi.aggregation.MethodAggregator;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves all classes of one compilation. */
public final class Weaver {
    private final MemberResolver resolver;
    private final ErrorReport report;
    private final List<WovenClass> wovenClasses = new ArrayList<>();

    private final Map<String, List<String>> markers = new HashMap<>();

    private final Set<SourceText> unaggregated;
    private final Set<SourceText> aggregated = new HashSet<>();

    /**
     * Aggregation leaves some sources alone. If it makes a method or class of another too large, that source is added to them
     * and nothing is reported, and a new weaver must start again.
     */
    public Weaver(ClassIndex index, CompilationFacts facts, ErrorReport report, Set<SourceText> unaggregated) {
        this.unaggregated = unaggregated;
        this.resolver = new MemberResolver(index, facts);
        this.report = report;
    }

    /** Adds a class as javac wrote it. */
    public void add(byte[] classFile, SourceText source) {
        ClassNode node = new ClassNode();
        new ClassReader(classFile).accept(node, ClassReader.SKIP_FRAMES);
        resolver.index.add(node);
        resolver.purity.add(node.name, classFile, source);
        markers.put(node.name, MarkerClasses.neededBy(node));
        wovenClasses.add(new WovenClass(node, resolver, source, report));
    }

    /**
     * Gives, for each class that was added, its class files by internal name. They are valid if nothing was reported.
     *
     * @param explanation takes what aggregation did, or is null for none
     */
    public Map<String, Map<String, byte[]>> weave(@Nullable AggregationExplanation explanation) {
        List<ClassWeaver> weavers = wovenClasses.stream()
                .sorted(Comparator.comparingInt(currentClass ->
                        resolver.index.lineage(currentClass.node.name).size()))
                .map(ClassWeaver::new)
                .toList();
        weavers.forEach(ClassWeaver::stamp);
        weavers.forEach(ClassWeaver::declare);
        weavers.forEach(ClassWeaver::weaveCode);
        weavers.forEach(ClassWeaver::classify);
        if (explanation != null && report.isEmpty()) {
            for (WovenClass currentClass : wovenClasses) {
                if (!unaggregated.contains(currentClass.source)) {
                    aggregated.add(currentClass.source);
                    MethodAggregator.apply(new WovenAggregatedClass(currentClass, explanation));
                }
            }
        }
        Map<WovenClass, List<ClassNode>> generated = new HashMap<>();
        for (ClassWeaver weaver : weavers) {
            List<ClassNode> nestmates = weaver.finish();
            for (ClassNode nestmate : nestmates) {
                Objects.requireNonNull(resolver.index.find(nestmate.nestHostClass))
                        .visitNestMember(nestmate.name);
            }
            generated.put(weaver.currentClass, nestmates);
        }
        BodyVisibility.apply(wovenClasses, generated.values());
        Map<String, Map<String, byte[]>> files = new LinkedHashMap<>();
        for (WovenClass currentClass : wovenClasses) {
            if (FormatAttribute.of(currentClass.node) == null) {
                currentClass.node.visitAttribute(new FormatAttribute(Companion.FORMAT, List.of(), Map.of()));
            }
            Map<String, byte[]> own = new LinkedHashMap<>();
            write(currentClass, currentClass.node, own);
            Objects.requireNonNull(generated.get(currentClass)).forEach(nestmate -> write(currentClass, nestmate, own));
            for (String marker : markers.getOrDefault(currentClass.node.name, List.of())) {
                write(currentClass, MarkerClasses.create(marker, currentClass.node), own);
            }
            if (MarkerClasses.sharesArrays(currentClass.node)
                    || generated.get(currentClass).stream().anyMatch(MarkerClasses::sharesArrays)) {
                write(currentClass, MarkerClasses.create(CompiledNames.SHARING_MARKER, currentClass.node), own);
            }
            files.put(currentClass.node.name, own);
        }
        return files;
    }

    private void write(WovenClass currentClass, ClassNode node, Map<String, byte[]> files) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return resolver.index.commonSuperclass(first, second);
            }
        };
        writer.setComputeLimits(Integer.MAX_VALUE, Long.MAX_VALUE);
        try {
            node.accept(writer);
            files.put(node.name, writer.toByteArray());
        } catch (MethodTooLargeException | ClassTooLargeException e) {
            if (aggregated.contains(currentClass.source)) {
                unaggregated.add(currentClass.source);
            } else if (node == currentClass.node && e instanceof MethodTooLargeException large) {
                MethodNode method =
                        Objects.requireNonNull(ClassIndex.declared(node, large.getMethodName(), large.getDescriptor()));
                String what = switch (method.name) {
                    case "<init>" -> "this constructor";
                    case "<clinit>", Companion.INITIALIZER -> "the static initializer";
                    default -> method.name.startsWith("lambda$") ? "this lambda" : "method " + method.name;
                };
                currentClass.error(MethodNodes.next(method.instructions.getFirst()), CompileError.TOO_LARGE, what);
            } else {
                currentClass.error(
                        new LabelNode(),
                        CompileError.TOO_LARGE,
                        "class " + BytecodeResolver.shortName(currentClass.node.name));
            }
        }
    }
}
