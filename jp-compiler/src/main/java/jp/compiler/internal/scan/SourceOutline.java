package jp.compiler.internal.scan;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import jp.compiler.internal.text.TextEdit;
import org.jspecify.annotations.Nullable;

/**
 * What JavaParty adds to one file. Its plain text has {@code @RemoteClass} for each {@code remote}, and a superclass for
 * each remote class. Offsets that it gives out are in the user's text.
 */
public final class SourceOutline {
    /** A range of the unescaped text. */
    record Span(int start, int end) {}

    record Head(
            String name,
            boolean isClass,
            List<String> annotations,
            List<Span> remote,
            @Nullable Span replicated) {}

    /**
     * An {@code @at} comment.
     *
     * @param offset where {@code @at} stands
     * @param nextToken where the first token after the comment starts
     */
    public record At(int offset, int nextToken, String expression) {}

    private record Declaration(
            Head head,
            int end,
            @Nullable String superclass,
            @Nullable Span superclassSpan) {}

    private static final String ANNOTATION = "jp.lang.RemoteClass";

    /** As any Javadoc block tag: first in the comment or on its line, up to the next tag. */
    private static final Pattern AT = Pattern.compile(
            "(?:\\A/|^)[ \\t*]*(@at)\\b(.*?)(?=^[ \\t*]*@|\\*+/\\z)", Pattern.MULTILINE | Pattern.DOTALL);

    private final SourceText source;
    private final ErrorReport report;
    private final UnescapedText unescaped;
    private final Set<String> imports = new HashSet<>();
    private final List<Declaration> declarations = new ArrayList<>();
    private final List<At> placements = new ArrayList<>();
    private final Set<String> threads = new HashSet<>();
    private final List<TextEdit> edits = new ArrayList<>();
    private String packageName = "";
    private int importOffset;
    private boolean extendsThread;

    private SourceOutline(SourceText source, ErrorReport report) {
        this.source = source;
        this.report = report;
        this.unescaped = new UnescapedText(source.content());
    }

    public static SourceOutline scan(SourceText source, ErrorReport report) {
        SourceOutline outline = new SourceOutline(source, report);
        try {
            new OutlineParser(new StringReader(outline.unescaped.text())).file(outline);
        } catch (ParseException e) {
            throw new IllegalStateException("The outline grammar refused " + source.name(), e);
        }
        outline.declarations.forEach(outline::erase);
        if (outline.extendsThread) {
            // A subclass of Thread inherits member types, such as State, which RemoteThread cannot pass on.
            outline.edits.add(TextEdit.after(outline.importOffset, "import java.lang.Thread.*; "));
        }
        return outline;
    }

    /** For a {@code module-info.java}. */
    public static SourceOutline scanModule(SourceText source, ErrorReport report) {
        SourceOutline outline = new SourceOutline(source, report);
        outline.edits.addAll(ModuleDeclaration.edits(outline.unescaped, outline));
        return outline;
    }

    public SourceText plainText() {
        return source.edit(edits);
    }

    public List<At> placements() {
        return placements;
    }

    /** Whether a class's {@code extends Thread}, unqualified, was taken to name the JDK's class. */
    public boolean assumesJdkThread(String simpleName) {
        return threads.contains(simpleName);
    }

    /** Empty for the unnamed package. */
    public String packageName() {
        return packageName;
    }

    /** The simple name of the first class that the file declares, or an empty text. */
    public String firstClass() {
        return declarations.isEmpty() ? "" : declarations.get(0).head.name;
    }

    void packageEnds(String name, int end) {
        packageName = name;
        importOffset = unescaped.rawOffset(end);
    }

    void imported(String name) {
        imports.add(name);
    }

    void declaration(Head head, int end, @Nullable String superclass, @Nullable Span superclassSpan) {
        declarations.add(new Declaration(head, end, superclass, superclassSpan));
    }

    void comment(String comment, int start, int nextToken) {
        if (!comment.startsWith("/**") || !comment.contains("@at")) {
            return;
        }
        for (Matcher tag = AT.matcher(comment); tag.find(); ) {
            int offset = unescaped.rawOffset(start + tag.start(1));
            String expression = tag.group(2).replaceAll("\\s*\\R[ \\t*]*", " ").strip();
            if (expression.isEmpty()) {
                report.error(source, offset, CompileError.AT_WITHOUT_NODE);
            } else {
                placements.add(new At(offset, unescaped.rawOffset(nextToken), expression));
            }
        }
    }

    private void erase(Declaration declaration) {
        Head head = declaration.head;
        if (head.replicated != null) {
            report.error(source, unescaped.rawOffset(head.replicated.start), CompileError.REPLICATED_CLASS);
            replace(head.replicated, "");
        }
        boolean remote = head.annotations.stream().anyMatch(this::isRemoteClassAnnotation);
        for (Span modifier : head.remote) {
            if (remote) {
                report.error(source, unescaped.rawOffset(modifier.start), CompileError.REPEATED_REMOTE);
            }
            replace(modifier, remote ? "" : "@" + ANNOTATION);
            remote = true;
        }
        if (!remote || !head.isClass) {
            return;
        }
        if (declaration.superclassSpan == null) {
            replace(new Span(declaration.end, declaration.end), " extends jp.lang.RemoteObject ");
        } else if (namesJdkClass(declaration.superclass, "Object")) {
            replace(declaration.superclassSpan, "jp.lang.RemoteObject");
        } else if (namesJdkClass(declaration.superclass, "Thread")) {
            replace(declaration.superclassSpan, "jp.lang.RemoteThread");
            extendsThread = true;
            if ("Thread".equals(declaration.superclass)) {
                threads.add(head.name);
            }
        }
    }

    private boolean isRemoteClassAnnotation(String name) {
        return name.equals(ANNOTATION)
                || (name.equals("RemoteClass")
                        && (imports.contains(ANNOTATION) || (imports.contains("jp.lang.*") && !isShadowed(name))));
    }

    private boolean namesJdkClass(@Nullable String name, String simpleName) {
        String qualified = "java.lang." + simpleName;
        return qualified.equals(name)
                || (simpleName.equals(name) && (imports.contains(qualified) || !isShadowed(simpleName)));
    }

    private boolean isShadowed(String simpleName) {
        return imports.stream().anyMatch(name -> name.endsWith("." + simpleName))
                || declarations.stream().anyMatch(declaration -> declaration.head.name.equals(simpleName));
    }

    private void replace(Span span, String text) {
        edits.add(TextEdit.replace(unescaped.rawOffset(span.start), unescaped.rawOffset(span.end), text));
    }
}
