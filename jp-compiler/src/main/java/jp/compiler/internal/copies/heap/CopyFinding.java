package jp.compiler.internal.copies.heap;

import java.util.List;
import javax.lang.model.element.Element;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/**
 * A difference from plain Java that is not yet worded, since the source may suppress it.
 *
 * @param copies where the copies that cause it are made, at any of which it can be suppressed too
 * @param declaration the variable or class that it is about, on which it can be suppressed too
 * @param toMark the variable or class on which {@code @Shared} would end it, if that can be marked
 */
public record CopyFinding(
        SourceSite site,
        DifferenceWarning difference,
        List<Object> arguments,
        List<SourceSite> copies,
        @Nullable Element declaration,
        @Nullable Element toMark) {
    public static CopyFinding of(SourceSite site, DifferenceWarning difference, Object... arguments) {
        return new CopyFinding(site, difference, List.of(arguments), List.of(), null, null);
    }

    public CopyFinding causedBy(List<SimulatedObject> versions) {
        List<SourceSite> sites =
                versions.stream().map(version -> version.madeBy().site).toList();
        return new CopyFinding(site, difference, arguments, sites, declaration, toMark);
    }

    public CopyFinding suppressibleOn(Element subject) {
        return new CopyFinding(site, difference, arguments, copies, subject, toMark);
    }

    public CopyFinding endedByMarking(@Nullable Element subject) {
        return new CopyFinding(site, difference, arguments, copies, declaration, subject);
    }
}
