package jp.spi.profile;

/**
 * A line of the program.
 *
 * @param type the binary name of its class
 * @param file empty if the class does not say
 * @param line 0 if the class does not say
 */
public record SourceLocation(String type, String method, String file, int line) {
    /** For a call with no frame of the program's below it, as when an executor runs a method reference. */
    public static final SourceLocation UNKNOWN = new SourceLocation("", "", "", 0);

    public boolean isKnown() {
        return !type.isEmpty();
    }
}
