module ledger {
    requires transitive jp.runtime;

    exports ledger;
}
