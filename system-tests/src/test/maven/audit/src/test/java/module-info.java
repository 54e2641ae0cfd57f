open module audit {
    requires ledger;
    requires org.junit.jupiter.api;
}
