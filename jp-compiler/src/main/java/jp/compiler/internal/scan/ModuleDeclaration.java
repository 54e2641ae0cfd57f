package jp.compiler.internal.scan;

import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import jp.compiler.internal.text.TextEdit;

/**
 * Makes a module require the runtime, as it requires {@code java.base}: even its lambdas link through it. The requirement is
 * transitive, since the superclass of an exported remote class is the runtime's.
 */
final class ModuleDeclaration {
    private static final Pattern REQUIRED = Pattern.compile(" requires ((static|transitive) )*jp \\. runtime ;");

    private ModuleDeclaration() {}

    static List<TextEdit> edits(UnescapedText source, SourceOutline outline) {
        OutlineParserTokenManager lexer =
                new OutlineParserTokenManager(new SimpleCharStream(new StringReader(source.text())));
        lexer.outline = outline;
        StringBuilder words = new StringBuilder();
        int end = -1;
        for (Token token = lexer.getNextToken();
                token.kind != OutlineParserConstants.EOF;
                token = lexer.getNextToken()) {
            words.append(' ').append(token.image);
            end = token.image.equals("}") ? source.rawOffset(token.beginColumn) : -1;
        }
        return end < 0 || REQUIRED.matcher(words).find()
                ? List.of()
                : List.of(TextEdit.replace(end, end, " requires transitive jp.runtime; "));
    }
}
