module audit {
    requires ledger;
}
