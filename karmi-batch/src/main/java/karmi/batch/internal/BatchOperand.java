package karmi.batch.internal;

/** What a batch object stands for. */
sealed interface BatchOperand permits BatchOperand.Given, PendingResult {
    /** An object that the program had before. */
    record Given(Object remoteObject) implements BatchOperand {}
}
