package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/** What a process that has ended left. The output is kept as Latin-1, one char a byte, so that any encoding compares. */
record Result(int status, String out, String err) {
    static Result success(String out) {
        return ending(0, out);
    }

    static Result ending(int status, String out) {
        return new Result(status, new String(out.getBytes(UTF_8), ISO_8859_1), "");
    }

    /** Asserts that the process printed nothing but one line on standard error. */
    void assertOneLine(int expectedStatus, String... parts) {
        assertThat(err).hasLineCount(1).contains(parts);
        assertThat(out).isEmpty();
        assertThat(status).as(err).isEqualTo(expectedStatus);
    }

    Result assertSuccess() {
        assertThat(err).isEmpty();
        assertThat(status).as(out).isZero();
        return this;
    }
}
