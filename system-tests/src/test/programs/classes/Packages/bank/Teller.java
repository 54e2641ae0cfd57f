package bank;

public class Teller {
    public static String inspect(Account account) {
        account.branch++;
        return account.fee() + " " + account.kind() + " " + account.balance;
    }
}
