"""Tables laid out as restaurants and food agencies publish theirs. Every figure is invented.

Each comes with the stacks that it fills, and the calories of some of its options.
"""

TABLES = {
    "a chain's menu, with a header for each section": (
        """The Copper Kettle,,,,,
Nutrition guide (spring),,,,,
,,,,,
BREAKFAST,Serving (g),Energy (kJ),Energy (kcal),Fat (g),Allergens
Bacon roll*,180,"1,883",450,18,Gluten
Porridge (V),200,879,210,5,"Milk, oats"
Pancake stack (V),220,"2,678",640,20,"Gluten, egg"
,,,,,
HOT DRINKS,Serving (ml),Energy (kJ),Energy (kcal),Fat (g),Allergens
Latte,300,628,150,6,Milk
Tea with milk,300,84,20,1,Milk
Hot chocolate,300,"1,255",300,12,Milk
,,,,,
* Served until noon.,,,,,
Adults need around 2000 kcal a day.,,,,,
""",
        ["Breakfast", "Drink"],
        {"Bacon roll · 180 g": 450, "Latte": 150},
    ),
    "a German table, with decimal commas and a row of units": (
        """Nährwerttabelle;;;;;
Angaben je 100 g essbarer Anteil;;;;;
Lebensmittel;Lebensmittelgruppe;Energie;Energie;Eiweiß;Fett
;;kJ;kcal;g;g
Roggenbrot;Brot und Backwaren;908,3;217,1;6,2;1,0
Croissant;Brot und Backwaren;1.791,2;428,1;7,5;25,8
Knäckebrot;Brot und Backwaren;1.401,6;335,0;10,0;1,4
Apfelsaft;Alkoholfreie Getränke;196,6;47,0;0,1;0,0
Tomatensaft;Alkoholfreie Getränke;71,1;17,0;0,8;0,1
Traubensaft;Alkoholfreie Getränke;292,9;70,0;0,2;0,0
""",
        ["Breakfast", "Drink"],
        {"Croissant": 428, "Tomatensaft": 17},
    ),
    "a French table, with codes and two methods": (
        """alim_code\talim_grp_nom_fr\talim_nom_fr\tEnergie, UE (kJ/100 g)\t\
Energie, UE (kcal/100 g)\tEnergie, Jones (kcal/100 g)\tEau (g/100 g)
101\tentrées et plats composés\tTaboulé\t749\t179\t178\t61,5
102\tentrées et plats composés\tQuiche lorraine\t1150\t275\t274\t49
103\tentrées et plats composés\tRatatouille\t209\t50\t50\t89,2
201\teaux et autres boissons\tJus d'orange\t188\t45\t45\t88
202\teaux et autres boissons\tThé infusé\t4\t1\t1\t99,7
203\teaux et autres boissons\tChocolat chaud\t335\t80\t81\t81
""",
        ["Dinner", "Drink"],
        {"Quiche lorraine": 275, "Jus d'orange": 45},
    ),
    "a British table, with three rows of header": (
        """Food Code,Food Name,Description,Group,Water (g),Energy (kcal) (kcal),Energy (kJ) (kJ),\
Protein (g),Fat (g),Carbohydrate (g)
,,,,WATER,KCALS,KJ,PROT,FAT,CHO
,,,,Water,kcal,kJ,Protein,Fat,Carbohydrate
13-145,"Soup, lentil",Recipe,Soups,78.0,99,414,4.4,3.8,12.7
13-146,"Soup, tomato",10 samples,Soups,88.1,52,218,0.8,3.0,5.9
13-147,"Soup, clear",Canned,Soups,97.0,12,50,2.0,Tr,0.9
""",
        ["Lunch"],
        {"Soup, lentil": 99},
    ),
    "a canteen's sheet, with headings among its rows": (
        """Week 12\t\t\t
Dish\tPortion\tkcal\tPrice
Soups\t\t\t
Leek and potato\t1 bowl\t180\t£2.10
Minestrone\t1 bowl\t140\t£2.10
Cream of tomato\t1 bowl\t260\t£2.30
Drinks (per 100 ml)\t\t\t
Orange juice\t250 ml\t44\t£1.20
Milk\t250 ml\t64\t£0.90
Squash\t250 ml\t8\t£0.50
Total\t\t696\t
""",
        ["Lunch", "Drink"],
        {"Minestrone": 140, "Orange juice": 110},
    ),
    "a Swedish table, in kilojoules that its title names": (
        """Energi i kJ per 100 g
Livsmedelsnamn;Gruppering;Energi
Havregrynsgröt;Gröt;276
Risgrynsgröt;Gröt;460
Mannagrynsgröt;Gröt;368
""",
        ["Breakfast"],
        {"Risgrynsgröt": 110},
    ),
}
