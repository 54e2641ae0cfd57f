import com.sun.source.tree.Tree;
import com.sun.source.util.*;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.tree.JCTree;
import java.io.*;
import java.util.Set;
import javax.annotation.processing.*;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** The processors and plug-ins of ProcessorsTest. Each prints its name when it starts to work. */
public class Tools {
    static void addMethod(JavacTask task, Tree type, String body) {
        JCTree.JCClassDecl parsed = (JCTree.JCClassDecl) ParserFactory.instance(((BasicJavacTask) task).getContext())
                .newParser("class X { static int added() { return " + body + "; } }", false, false, false)
                .parseCompilationUnit().defs.head;
        ((JCTree.JCClassDecl) type).defs = ((JCTree.JCClassDecl) type).defs.appendList(parsed.defs);
    }

    /** Writes a source that needs a mark, and a resource. Both tell which run wrote them. */
    @SupportedAnnotationTypes("*")
    @SupportedOptions("body")
    public static class Generator extends AbstractProcessor {
        String name = "Generated";
        boolean done;

        @Override public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }

        @Override public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (done) return false;
            done = true;
            System.out.println(getClass().getSimpleName());
            int run = Integer.getInteger(name, 0) + 1;
            System.setProperty(name, "" + run);
            Filer filer = processingEnv.getFiler();
            try (Writer source = filer.createSourceFile(name).openWriter();
                    Writer resource = filer.createResource(StandardLocation.CLASS_OUTPUT, "", name + ".txt").openWriter()) {
                source.write("remote class %s { String text = \"run %d\";".formatted(name, run)
                        + " static String value() { return (/** @at 0 */ new %s()).text; } }".formatted(name));
                resource.write("run " + run);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return false;
        }
    }

    /** Also adds a method to Main. */
    @SupportedAnnotationTypes("*")
    @SupportedOptions("body")
    public static class Both extends Generator {
        { name = "Both"; }

        @Override public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!done) {
                Tree main = Trees.instance(processingEnv).getTree(processingEnv.getElementUtils().getTypeElement("Main"));
                addMethod(JavacTask.instance(processingEnv), main, processingEnv.getOptions().getOrDefault("body", "7"));
            }
            return super.process(annotations, round);
        }
    }

    public static class AddingPlugin implements Plugin {
        @Override public String getName() { return "Adding"; }

        @Override public void init(JavacTask task, String... arguments) {
            task.addTaskListener(new TaskListener() {
                @Override public void finished(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.PARSE) {
                        addMethod(task, event.getCompilationUnit().getTypeDecls().get(0), "7");
                    }
                }
            });
        }
    }

    public static class ReadingPlugin implements Plugin {
        @Override public String getName() { return "Reading"; }

        @Override public void init(JavacTask task, String... arguments) { System.out.println(getName()); }
    }
}
