package jp.compiler.internal.copies.program;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.SourceSite;
import org.jspecify.annotations.Nullable;

/** What a lambda or a local class takes from the code around it. */
public final class CapturedVariables extends TreeScanner<@Nullable Void, @Nullable Void> {
    /** The local variables that it uses and does not declare. */
    public final Set<Element> variables = new LinkedHashSet<>();

    public boolean usesThis;

    private final ProgramIndex index;
    private final SourceUnit unit;
    private final Set<@Nullable Element> declared = new HashSet<>();
    private final Set<TypeElement> created = new HashSet<>();

    public CapturedVariables(ProgramIndex index, SourceSite closure) {
        this.index = index;
        this.unit = closure.unit();
        scan(closure.tree(), null);
        variables.removeAll(declared);
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        Element element = unit.element(name);
        if (element instanceof VariableElement && !element.getKind().isField()) {
            variables.add(element);
        } else if (element instanceof TypeElement type) {
            usesThis |= type.getNestingKind().isNested() && !ProgramModel.isStatic(type);
            ProgramIndex.Declared local = type.getNestingKind() == NestingKind.LOCAL ? index.classes.get(type) : null;
            if (local != null && created.add(type)) {
                scan(local.site().tree(), null);
            }
        } else {
            usesThis |= element != null && element.getKind() != ElementKind.PACKAGE && !ProgramModel.isStatic(element);
        }
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
        usesThis |= SourceUnit.isSelf(select);
        return super.visitMemberSelect(select, null);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        declared.add(unit.element(variable));
        return super.visitVariable(variable, null);
    }
}
