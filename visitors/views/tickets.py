from visitors.tickets import shut_out_others as shut_out_others
