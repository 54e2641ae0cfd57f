package plain;

import bank.api.Account;

public final class Reader {
    public static void main(String[] args) throws ReflectiveOperationException {
        Account account = Account.openOn(1);
        account.limit = 7;
        System.out.println(account.node() + " " + account.limit() + " " + Account.class.getField("limit").get(account));
    }
}
