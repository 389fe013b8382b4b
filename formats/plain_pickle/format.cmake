netloupe_format(pickle
    NAME "Python pickle"
    EXTENSIONS .pkl .pickle .joblib .sav
    FIXTURES pickle
    USES formats/pytorch)
