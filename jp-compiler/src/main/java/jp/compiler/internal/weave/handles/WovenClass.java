package jp.compiler.internal.weave.handles;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;

/** A class of the program while it is woven. */
public final class WovenClass {
    public final ClassNode node;
    public final MemberResolver resolver;
    public final ClassFacts facts;
    public final CompanionClass companion;

    /** The handles of paths that neither synchronize nor call any code of the program's. */
    public final Set<String> quietPaths = new HashSet<>();

    public final SourceText source;
    private final ErrorReport report;

    public WovenClass(ClassNode node, MemberResolver resolver, SourceText source, ErrorReport report) {
        this.node = node;
        this.resolver = resolver;
        this.facts = resolver.facts.of(node.name);
        this.companion = new CompanionClass(node, resolver);
        this.source = source;
        this.report = report;
    }

    public Type type() {
        return Type.getObjectType(node.name);
    }

    public void error(AbstractInsnNode place, CompileError problem, Object... arguments) {
        report.errorOnLine(source, Math.max(1, MethodNodes.lineOf(place)), problem, arguments);
    }

    public void requireAccessible(List<Type> types, AbstractInsnNode place) {
        Type hidden = resolver.inaccessible(types, node.name);
        if (hidden != null) {
            error(place, CompileError.UNREACHABLE_AT_OWNER, "the class " + hidden.getClassName());
        }
    }
}
