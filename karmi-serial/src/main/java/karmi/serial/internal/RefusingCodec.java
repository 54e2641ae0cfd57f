package karmi.serial.internal;

/** The codec of a class whose objects cannot be copied. */
final class RefusingCodec extends Codec {
    private final String reason;

    RefusingCodec(Class<?> type, String reason) {
        super(type, Tag.OWN);
        this.reason = reason;
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        throw new Refusal(value, reason);
    }

    @Override
    Object copy(GraphCopier copier, Object value) {
        throw new Refusal(value, reason);
    }

    @Override
    Object read(GraphReader reader) {
        throw new UnsupportedOperationException();
    }

    @Override
    Codec bind(ClassDescription remote, VersionCheck check) {
        throw check.notCopied(remote.name());
    }
}
