package jp.compiler.internal.warn;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.text.Warning;
import jp.compiler.internal.warn.Call.Argument;
import org.jspecify.annotations.Nullable;

/** Finds the arguments whose class exists to be shared between threads, which a copy defeats whatever is done to it. */
final class SharedObjects {
    private final Flow flow;
    private final Program program;
    private final Unit unit;

    SharedObjects(Flow flow, Unit unit) {
        this.flow = flow;
        this.program = flow.program;
        this.unit = unit;
    }

    /** An object that is made for the call has no original that anyone could use. */
    static boolean isMadeHere(Tree argument) {
        return argument instanceof ExpressionTree expression && Unit.withoutCasts(expression) instanceof NewClassTree;
    }

    void check(Argument argument, Body callee, Trace trace) {
        TypeMirror declared = unit.type(argument.tree());
        if (declared == null || !flow.kinds.isCopied(declared) || isMadeHere(argument.tree())) {
            return;
        }
        List<TypeMirror> types = new ArrayList<>();
        // One of the many things in a container says little about the element that is passed.
        if (argument.value().stream().noneMatch(object -> object.step == Ref.Step.ELEMENT)) {
            flow.index.classesOf(argument.value()).forEach(type -> types.add(type.asType()));
        }
        if (types.isEmpty()) {
            types.add(declared);
        }
        types.addAll(contentsOf(declared));
        Site site = trace.site(argument.tree());
        for (TypeMirror type : types) {
            TypeElement element = program.classOf(type);
            if (element == null || !flow.kinds.isCopied(type) || flow.index.mayBeRemote(element)) {
                continue;
            }
            String replacement = flow.kinds.replacementOf(type);
            String signal = replacement == null ? signalIn(element) : null;
            String name = Site.quote(argument.tree());
            if (replacement != null) {
                trace.report(Finding.of(
                        site, Warning.COPIED_SYNCHRONIZER, callee, name, element.getSimpleName(), replacement));
            } else if (signal != null) {
                trace.report(Finding.of(site, Warning.COPIED_SIGNAL, callee, name, signal, element.getSimpleName()));
            }
        }
    }

    private List<TypeMirror> contentsOf(TypeMirror type) {
        List<TypeMirror> contents = new ArrayList<>();
        if (type instanceof ArrayType array) {
            contents.add(array.getComponentType());
        } else if (type instanceof DeclaredType generic && flow.kinds.isContainer(type)) {
            contents.addAll(generic.getTypeArguments());
        }
        for (TypeMirror inner : List.copyOf(contents)) {
            contents.addAll(contentsOf(inner));
        }
        return contents;
    }

    /** How threads signal each other through an object of one of the program's classes, if they do. */
    private @Nullable String signalIn(TypeElement type) {
        for (TypeElement above : Kinds.lineage(type)) {
            for (Element member : Kinds.isJdk(above) ? List.<Element>of() : above.getEnclosedElements()) {
                if (member.getModifiers().contains(Modifier.VOLATILE) && !Program.isStatic(member)) {
                    return "its volatile field " + member.getSimpleName();
                }
            }
            if (flow.index.waiting.contains(above)) {
                return "wait and notify";
            }
        }
        return null;
    }
}
