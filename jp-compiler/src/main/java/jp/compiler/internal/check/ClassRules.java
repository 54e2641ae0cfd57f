package jp.compiler.internal.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.text.CompileError;
import jp.gen.Companion;
import org.jspecify.annotations.Nullable;

/** Checks what may be a remote class and what it may declare, and records the facts about each class. */
final class ClassRules extends TreePass {
    ClassRules(SourceUnit unit) {
        super(unit);
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof ClassTree declaration && unit.element(tree) instanceof TypeElement type) {
            if (program.isRemote(type)) {
                checkRemote(declaration, type, path);
            } else if (ProgramModel.isAnnotated(type, "jp.lang.RemoteClass")) {
                refuse(declaration, type);
            } else {
                recordClosure(type, path);
            }
        } else if (tree instanceof VariableTree variable) {
            checkReadOnly(variable);
        } else if (!SourceUnit.nameOf(tree).isEmpty()) {
            checkFormat(tree, unit.element(tree));
        }
        ExpressionTree assigned = assignedBy(tree);
        if (assigned != null) {
            checkAssignment(assigned);
        }
    }

    private void refuse(ClassTree declaration, TypeElement type) {
        switch (type.getKind()) {
            case RECORD ->
                error(declaration, CompileError.NOT_A_CLASS, "a record", "Make it a class, or let it pass by copy.");
            case ENUM ->
                error(declaration, CompileError.NOT_A_CLASS, "an enum", "Keep its changing state in a remote class.");
            case INTERFACE, ANNOTATION_TYPE ->
                error(
                        declaration,
                        CompileError.NOT_A_CLASS,
                        "an interface",
                        "A remote class can implement any interface.");
            default -> {
                Tree superclass = declaration.getExtendsClause();
                String replacement = ProgramModel.remoteTaskFor(program.classOf(type.getSuperclass()));
                if (superclass == null) {
                    error(declaration, CompileError.ANNOTATION_NAME, type.getSimpleName());
                } else if (replacement != null) {
                    unit.error(superclass, CompileError.FORK_JOIN_SUPERCLASS, type.getSimpleName(), replacement);
                } else {
                    unit.error(
                            superclass,
                            CompileError.LOCAL_SUPERCLASS,
                            type.getSimpleName(),
                            String.valueOf(unit.element(superclass)));
                }
            }
        }
    }

    private void checkRemote(ClassTree declaration, TypeElement type, TreePath path) {
        NestingKind nesting = type.getNestingKind();
        if (nesting != NestingKind.TOP_LEVEL && !ProgramModel.isStatic(type)) {
            String kind =
                    nesting == NestingKind.MEMBER ? "inner" : nesting.name().toLowerCase(Locale.ROOT);
            String why = ProgramModel.isAnnotated(type, "jp.lang.RemoteClass") ? "" : ", as its superclass makes it";
            Tree place = path.getParentPath().getLeaf() instanceof NewClassTree creation ? creation : declaration;
            error(place, CompileError.NOT_TOP_LEVEL_OR_STATIC, (kind.equals("local") ? "a " : "an ") + kind, why);
            return;
        }
        if (unit.outline.assumesJdkThread(type.getSimpleName().toString())) {
            PackageElement own = program.elements.getPackageOf(type);
            if (program.elements.getTypeElement(own.isUnnamed() ? "Thread" : own.getQualifiedName() + ".Thread")
                    != null) {
                error(declaration, CompileError.HIDDEN_THREAD, type.getSimpleName());
            }
        }
        ClassFacts facts = program.facts.of(program.internalName(type));
        for (Tree member : declaration.getMembers()) {
            Element element = unit.element(member);
            if (member instanceof MethodTree && element instanceof ExecutableElement method) {
                recordMethod(member, method, facts);
            } else if (member instanceof VariableTree && element != null && program.isRemoteField(element)) {
                program.immutability.note(element.asType());
                if (program.isReplicated(element) && program.isFinal(element)) {
                    facts.replicated.add(element.getSimpleName().toString());
                }
            }
        }
        new StaticMethodPlacement(unit, path, type).place(facts);
    }

    private void recordMethod(Tree declaration, ExecutableElement method, ClassFacts facts) {
        if (method.getSimpleName().contentEquals("finalize")
                && method.getParameters().isEmpty()) {
            error(
                    declaration,
                    CompileError.FINALIZER,
                    ProgramModel.ownerOf(method).getSimpleName());
        }
        program.immutability.note(method.getReturnType());
        method.getParameters().forEach(parameter -> program.immutability.note(parameter.asType()));
        facts.parameterNames.put(
                program.keyOf(method),
                method.getParameters().stream()
                        .map(parameter -> parameter.getSimpleName().toString())
                        .toList());
    }

    private void recordClosure(TypeElement type, TreePath path) {
        if (type.getKind() == ElementKind.CLASS && !ProgramModel.isStatic(type)) {
            CodeOwner around = CodeOwner.at(unit, path.getParentPath());
            ClassFacts facts = program.facts.of(program.internalName(type));
            facts.hasOwnOuter = around.hasOwnThis();
            TypeElement owner = around.ownStatics();
            facts.staticOwner = owner == null ? null : program.internalName(owner);
        }
    }

    private void checkReadOnly(VariableTree variable) {
        Element field = unit.element(variable);
        if (field != null
                && ProgramModel.isAnnotated(field, "jp.lang.ReadOnly")
                && !(program.isRemote(field.getEnclosingElement())
                        && ProgramModel.isStatic(field)
                        && program.isFinal(field))) {
            error(variable, CompileError.MISPLACED_READ_ONLY, field.getSimpleName());
        }
    }

    /** javac cannot see that a static variable in a class file of jpc's is final. */
    private void checkAssignment(ExpressionTree variable) {
        Element field = unit.element(variable);
        if (field != null
                && program.isRemoteField(field)
                && program.formatOf(ProgramModel.ownerOf(field)) != null
                && program.isFinal(field)) {
            unit.error(variable, CompileError.FINAL_ASSIGNED, field.getSimpleName());
        }
    }

    private void checkFormat(Tree use, @Nullable Element element) {
        Element named = element instanceof TypeElement || element == null ? element : element.getEnclosingElement();
        if (named instanceof TypeElement type && program.isRemote(type) && unit.end(use) >= 0) {
            FormatAttribute format = program.formatOf(type);
            if (format != null && format.format() != Companion.FORMAT) {
                unit.error(use, CompileError.OTHER_FORMAT, type, format.format(), Companion.FORMAT);
            }
        }
    }

    /** Reports a declaration after its annotations, which may stand on lines of their own. */
    private void error(Tree declaration, CompileError problem, Object... arguments) {
        int offset = unit.start(declaration);
        if (declaration instanceof ClassTree type && unit.end(type.getModifiers()) >= 0) {
            offset = unit.end(type.getModifiers());
            while (Character.isWhitespace(unit.text.content().charAt(offset))) {
                offset++;
            }
        } else if (declaration instanceof MethodTree method && method.getReturnType() != null) {
            offset = unit.start(method.getReturnType());
        } else if (declaration instanceof VariableTree variable) {
            offset = unit.start(variable.getType());
        }
        unit.report.error(unit.text, offset, problem, arguments);
    }
}
